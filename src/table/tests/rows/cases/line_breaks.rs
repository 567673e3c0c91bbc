//! Line breaks in cells that were not quoted.

use super::{COLOURS, NOTES, ORDERS, STOCK, assert_cases};

#[test]
#[rustfmt::skip]
fn joins_lines_only_if_they_form_one_row() {
    assert_cases("{}", &[
        (ORDERS, "2024-05-04,Tea\nand cake,3.10\n", &["2024-05-04|Tea\nand cake|3.10 (joined-lines)"]),
        (ORDERS, "2024-05-04,Tea\n\njam, too\nand cake,3.10\n", &["2024-05-04|Tea\n\njam, too\nand cake|3.10 (joined-lines)"]),
        (ORDERS, "2024-05-04,Tea\n2024-05-05,3.10\n", &["!too-few-cells", "!too-few-cells"]),
        ("title,count\nOak desk,4\nWool rug,2\nFloor lamp,7\nMat,1\nBin,9\nCot,6\n", "Shelf in\npale ash,5\nPhones\niPhone case,3\n", &["!broken-cell", "pale ash|5", "!broken-cell", "iPhone case|3"]),
        (STOCK, "pipe,Bent and\nthin,5\n", &["pipe|Bent and\nthin|5 (joined-lines)"]),
        (NOTES, "4,Di,Asked us to ring\nafter six\n5,Ed,None yet\n", &["4|Di|Asked us to ring", "!broken-cell", "5|Ed|None yet"]),
        (NOTES, "4,Di,Rang twice.\nNo answer.\n5,Ed,None yet\n", &["4|Di|Rang twice.", "!broken-cell", "5|Ed|None yet"]),
        (NOTES, "4,Di,Asked us to ring\nPage 2\n5,Ed,None yet\n", &["4|Di|Asked us to ring", "!broken-cell", "5|Ed|None yet"]),
        (NOTES, "4,Di,\"Wants 12\" pipe\nby May\"\n", &["4|Di|Wants 12\" pipe\nby May (doubled-quotes)"]),
        (NOTES, "4,Di,\"sent\n5,Ed,this\n6,Fay,table\"\n", &["!rows-in-cell"]),
        (COLOURS, "4,red,blue\nsome junk\n5,red,tan\n", &["4|red|blue", "!broken-cell", "5|red|tan"]),
        ("id,a,b\r\n1,x,y\r\n", "2,p,q\nr\r\n3,s,t\r\n", &["2|p|q", "!too-few-cells", "3|s|t"]),
        ("a,b,c\nred,oak,big\ntan,ash,low\n", "blue,elm\npink,high\n", &["!too-few-cells", "!too-few-cells"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn keeps_the_row_beside_a_stray_line_unchanged() {
    const TASKS: &str = "task,hours\nPaint the hall,4\nMend the gate,2\nClear the loft,7\n";
    const TOWNS: &str = "id,town\n1,Leeds\n2,York\n3,Bath\n4,Hull\n5,Ely\n";
    assert_cases("{}", &[
        (NOTES, "4,Di,Lives at Mill House\nLeeds\n5,Ed,None yet\n", &["4|Di|Lives at Mill House", "!broken-cell", "5|Ed|None yet"]),
        (NOTES, "4,Di,\"Rang\" at ten\nagain", &["4|Di|\"Rang\" at ten (kept-quote)", "!broken-cell"]),
        ("name;note\nAda;Wants a paper invoice\n", "Di;Lives at Mill House,\nLeeds\n", &["Di|Lives at Mill House,", "!broken-cell"]),
        ("name,note\nAda,Wants a paper invoice\n", "Di,Rang us twice\nBe", &["Di|Rang us twice", "!broken-cell"]),
        (NOTES, "4,Di,Asked us to ring\nafter six\nThanks\n", &["4|Di|Asked us to ring", "!broken-cell", "!broken-cell"]),
        (NOTES, "4,Di,Rang twice.\n\nand will try again\n5,Ed,None yet\n", &["4|Di|Rang twice.", "!too-few-cells", "5|Ed|None yet"]),
        (NOTES, "4,Di,Rang twice.\n\nSuppliers\n5,Ed,None yet\n", &["4|Di|Rang twice.", "!too-few-cells", "5|Ed|None yet"]),
        (NOTES, "4,Di,Rang twice.\n5\n", &["4|Di|Rang twice.", "!broken-cell"]),
        (NOTES, "4,Di,Rang twice.\n*** draft ***\n", &["4|Di|Rang twice.", "!broken-cell"]),
        (NOTES, "4,Di,\"Rang twice.\"\nNo answer\n", &["4|Di|Rang twice.", "!too-few-cells"]),
        (NOTES, "4,Di,Likes the lamp\nWould buy it again\n5,Ed,None yet\n", &["4|Di|Likes the lamp", "!broken-cell", "5|Ed|None yet"]),
        (NOTES, "4,Di,Rang twice.\n\nShe never rang back\n5,Ed,None yet\n", &["4|Di|Rang twice.", "!too-few-cells", "5|Ed|None yet"]),
        (NOTES, "4,Di,Wants a desk\nExtras:\n- a drawer\n", &["4|Di|Wants a desk", "!broken-cell", "!broken-cell"]),
        (NOTES, "4,Di,Rang us twice\n\nThose who never paid\n5,Ed,None yet\n", &["4|Di|Rang us twice", "!too-few-cells", "5|Ed|None yet"]),
        (NOTES, "4,Di,Rang us twice\nContinued on next page\n5,Ed,None yet\n", &["4|Di|Rang us twice", "!broken-cell", "5|Ed|None yet"]),
        (NOTES, "4,Di,Rang us twice\nNew Customers In May\n5,Ed,None yet\n", &["4|Di|Rang us twice", "!broken-cell", "5|Ed|None yet"]),
        (NOTES, "4,Di,Rang us twice\nMade by the help desk\n", &["4|Di|Rang us twice", "!broken-cell"]),
        (TASKS, "Fit the new lock\nAsk Di first,3\n", &["!broken-cell", "Ask Di first|3"]),
        ("task,hours,cost\nPaint the hall,4,80\nMend the gate,2,35\n", "Fit the new lock\nAsk Di first,3,50\n", &["!broken-cell", "Ask Di first|3|50"]),
        (TASKS, "Garden jobs\nMow the lawn,3\n", &["!broken-cell", "Mow the lawn|3"]),
        ("task;hours\nPaint the hall;4\nMend the gate;2\n", "Fit the lock,\nDi has it;3\n", &["!broken-cell", "Di has it|3"]),
        (TASKS, "Fit the lock\n,3\n", &["!broken-cell", "|3"]),
        (TASKS, "Fit the lock\n\"Ask Di first\",3\n", &["!too-few-cells", "Ask Di first|3"]),
        (TASKS, "some junk\nOil the door,1\n", &["!broken-cell", "Oil the door|1"]),
        (TOWNS, "6,Rye\nNot a row at all\n7,Deal\n", &["6|Rye", "!too-few-cells", "7|Deal"]),
        (ORDERS, "2024-05-04,Tea,3.10\nNot a row\n2024-05-05,Jam,2.00\n", &["2024-05-04|Tea|3.10", "!too-few-cells", "2024-05-05|Jam|2.00"]),
    ]);
    assert_cases(r#"{ "lineEnd": "\r\n" }"#, &[("id,name\r\n", "1,Ada\r\n\n\r\nBen\r\n2,Cy\r\n", &["1|Ada", "!too-few-cells", "2|Cy"])]);
    assert_cases(r#"{ "edits": [{ "line": 6, "remove": true }] }"#, &[
        (NOTES, "4,Di,Lives at Mill House\nLeeds\n", &["4|Di|Lives at Mill House", "-Removed"]),
        (TASKS, "Oil the door,1\nFit the lock\nAsk Di first,3\n", &["Oil the door|1", "-Removed", "Ask Di first|3"]),
    ]);
}
