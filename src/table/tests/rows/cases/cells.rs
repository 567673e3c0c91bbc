//! Extra and missing cells, and invalid quoting.

use super::{COLOURS, NOTES, NUMBERS, ORDERS, PRICES, QUOTED, SPARSE, STOCK, assert_cases};
use crate::table::tests::rows::reader::{RecordResult, WINDOW_BYTES, read_table};

const VISITS: &str =
    "id,note,due,remark\n1,Lamp,2024-05-01,fine\n2,Mat,2024-05-02,paid\n3,Jug,2024-05-03,open\n";

#[test]
#[rustfmt::skip]
fn joins_cells_at_extra_delimiters_only_if_unambiguous() {
    assert_cases("{}", &[
        ("title,notes,sku\n\n", "Lamp,Small, bright, and cheap,LM1\nShelf,Is 12\"x36\" in oak, ash,SH9\n", &["Lamp|Small, bright, and cheap|LM1 (joined-cells)", "Shelf|Is 12\"x36\" in oak, ash|SH9 (joined-cells)"]),
        (ORDERS, "2024-05-04,Tea, milk,3.10\n", &["2024-05-04|Tea, milk|3.10 (joined-cells)"]),
        (ORDERS, "2024-05-04,Tea,milk,jam,3.10\n", &["2024-05-04|Tea,milk,jam|3.10 (joined-cells)"]),
        (ORDERS, "2024-05-04,Rent,1,250.00\n", &["2024-05-04|Rent|1,250.00 (joined-number)"]),
        (ORDERS, "2024-05-04,Rent, May,1,250.00\n", &["2024-05-04|Rent, May|1,250.00 (joined-number)"]),
        (ORDERS, "2024-05-04,Flat 3, 12,9.00\n", &["2024-05-04|Flat 3, 12|9.00 (joined-cells)"]),
        (ORDERS, "May 4, 2024,Tea,3.10\n", &["May 4, 2024|Tea|3.10 (joined-cells)"]),
        (ORDERS, "2024-05-04,Tea,3.10,extra\n", &["!too-many-cells"]),
        (ORDERS, "2024-05-04,Tea,3.10,4.20\n", &["!too-many-cells"]),
        (ORDERS, "2024-05-04,Tea,3,10\n", &["!too-many-cells"]),
        (STOCK, "pipe, bent,Copper, thin,5\n", &["pipe, bent|Copper, thin|5 (joined-cells)"]),
        (PRICES, "Sofa,2,1,250.00\n", &["Sofa|2|1,250.00 (joined-number)"]),
        (PRICES, "Sofa,1,250,300.00\n", &["!ambiguous-row"]),
        ("day,out,in,left\n", "2024-05-01,1,200.00,,3,400.50\n2024-05-02,,12.00,3,412.50\n", &["2024-05-01|1,200.00||3,400.50 (joined-number)", "2024-05-02||12.00|3,412.50 (joined-number)"]),
        ("id,name,sum\n1,Bolt Ltd,300.00\n", "2,Acme, Inc.,1,250.00\n", &["2|Acme, Inc.|1,250.00 (joined-number)"]),
        ("id,data,name\n", "1,(3,4),A\n2,{\"a\":1,\"b\":2},B\n", &["1|(3,4)|A (joined-cells)", "2|{\"a\":1,\"b\":2}|B (joined-cells)"]),
        (COLOURS, "4,red,green,small\n", &["!ambiguous-row"]),
        (COLOURS, "4,red, green, small\n", &["!too-many-cells"]),
        (NUMBERS, "4,5,6,7\n", &["!too-many-cells"]),
        (NUMBERS, "4,5,6,700\n", &["!ambiguous-row"]),
        ("id,name\n1,Ada\n2,Ben\n", "3,Cy,extra\n", &["!too-many-cells"]),
        ("id,tags\n1,\"a,b\"\n2,\"c,d\"\n3,\"e,f\"\n", "4,g,h\n", &["4|g,h (joined-cells)"]),
        ("id;note;sum\n1;Tee;2,50\n2;Brot;3,10\n", "3;Salz; Pfeffer;1,20\n", &["3|Salz; Pfeffer|1,20 (joined-cells)"]),
        (VISITS, "4,Desk,2024-05-04,late,call first\n5,Rug,2024-05-05,red,green\n", &["4|Desk|2024-05-04|late,call first (joined-cells)", "5|Rug|2024-05-05|red,green (joined-cells)"]),
        (VISITS, "4,Desk,oak,2024-05-04,red,green\n", &["4|Desk,oak|2024-05-04|red,green (joined-cells)"]),
        (VISITS, "4,Desk,2024-05-04,paid,17\n", &["!too-many-cells"]),
        ("id,note,due,remark\n", "1,Lamp,2024-05-01,red,green\n2,Mat,2024-05-02,big,soft\n", &["!too-many-cells"; 2]),
        ("id,meta,n\n", "1,{\"a\":\"x, y\",\"b\":[\"p\",\"q\"]},4\n2,[\"r\",\"s\"],5\n", &["1|{\"a\":\"x, y\",\"b\":[\"p\",\"q\"]}|4 (joined-cells)", "2|[\"r\",\"s\"]|5 (joined-cells)"]),
        ("day,text,in,out\n2024-05-01,Food,,8.50\n2024-05-02,Rent,,40.00\n", "2024-05-03,Wages,90.25,,\n", &["2024-05-03|Wages|90.25| (dropped-empty-cell)"]),
        ("a,b\n1,x y,\n2,y z,\n3,z w,\n4,u v,\n5,v w,\n", "6,w x,late note\n", &["!too-many-cells"]),
        (QUOTED, "\"nut\",\"Hex\",\"Steel\",\"9\"\n", &["!too-many-cells"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn drops_extra_empty_cells_and_pads_omitted_blanks() {
    assert_cases("{}", &[
        (ORDERS, ",2024-05-04,Tea,3.10\n", &["2024-05-04|Tea|3.10 (dropped-empty-cell)"]),
        (ORDERS, "2024-05-04,Tea,,3.10\n", &["2024-05-04|Tea|3.10 (dropped-empty-cell)"]),
        (ORDERS, "2024-05-04,Tea,3.10,,\n", &["2024-05-04|Tea|3.10 (dropped-empty-cell)"]),
        (COLOURS, "4,red,green,\n", &["4|red|green (dropped-empty-cell)"]),
        (SPARSE, "Ed,30,,\n", &["Ed|30| (dropped-empty-cell)"]),
        (SPARSE, "Ed,30\n", &["Ed|30| (padded-row)"]),
        (SPARSE, "Moss, Ed,30\n", &["Moss| Ed|30"]),
        (SPARSE, "Ed,came late\n", &["!too-few-cells"]),
        (SPARSE, "Ed\n", &["!too-few-cells"]),
        (ORDERS, "2024-05-04,Tea\n", &["!too-few-cells"]),
        (COLOURS, "4,red\n5,blue\n", &["!too-few-cells", "!too-few-cells"]),
        ("a,b,c\n", "1,2\n3,4\n5,6\n7,8\n", &["!too-few-cells", "!too-few-cells", "!too-few-cells", "!too-few-cells"]),
        ("name,city,note\nAda,Leeds,new\n", "Ben,York\nCy,Bath\nDi,Hull\n", &["Ben|York| (padded-row)", "Cy|Bath| (padded-row)", "Di|Hull| (padded-row)"]),
        ("a,b\n0,v,\n1,x,\n2,y,\n5,u,\n", "3,z,\n4,w\n", &["3|z", "4|w"]),
        ("a,b,\n0,v,\n1,x,\n2,y,\n5,u,\n", "3,z, w,\n4,\n", &["3|z, w (joined-cells)", "4|"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn repairs_invalid_quoting_and_reads_escapes() {
    assert_cases("{}", &[
        (STOCK, "pipe,3/4\" bent,5\nrod,Long 27\",6\n", &["pipe|3/4\" bent|5 (kept-quote)", "rod|Long 27\"|6 (kept-quote)"]),
        (STOCK, "pipe,3/4\" bent,unknown\n", &["pipe|3/4\" bent|unknown (kept-quote)"]),
        (STOCK, "pipe,\"Bent,5\nrod,Long,6\n", &["pipe|\"Bent|5 (kept-quote)", "rod|Long|6"]),
        (STOCK, "pipe,\"Bent,5\nrod,Long,6\ntap,Wide 2\",7\n", &["!rows-in-cell"]),
        (STOCK, "pipe,\"Best\" buy,5\n", &["pipe|\"Best\" buy|5 (kept-quote)"]),
        (STOCK, "pipe,\"Best\" buy \"ever\",5\n", &["pipe|\"Best\" buy \"ever\"|5 (kept-quote)"]),
        (STOCK, "pipe,\"Good\", he said,5\n", &["pipe|\"Good\", he said|5 (joined-cells)"]),
        (STOCK, "pipe,He said, \"good\", twice,5\n", &["pipe|He said, \"good\", twice|5 (joined-cells)"]),
        (STOCK, "pipe, \"Bent, thin\",5\n", &["pipe|Bent, thin|5 (trimmed-around-quotes)"]),
        (STOCK, "pipe,\"Bent, thin\" ,5\n", &["pipe|Bent, thin|5 (trimmed-around-quotes)"]),
        (STOCK, "pipe\"Bent, thin\",5\n", &["!stray-quote"]),
        (STOCK, "\"pipe,\"\"Bent, thin\"\",5\"\n", &["pipe|Bent, thin|5 (unwrapped-row)"]),
        (STOCK, "\"pipe,Bent,5\",,\n", &["pipe,Bent,5||"]),
        (STOCK, "\"pipe,\"Bent, thin\",5\"\n", &["pipe|Bent, thin|5 (unwrapped-row)"]),
        ("city,year\nLeeds,2020\nYork,2021\n", "\"Paris, 2024\",\n", &["Paris, 2024|"]),
        (STOCK, "=\"007\",=\"a,b\",5\n", &["007|a,b|5"]),
        (QUOTED, "\"pan\",\"Steel 12\"\",\"7\"\n", &["pan|Steel 12\"|7 (doubled-quotes)"]),
        (QUOTED, "\"pan\",\"The \"Chef\", in red\",\"7\"\n", &["pan|The \"Chef\", in red|7 (doubled-quotes)"]),
        (QUOTED, "\"pan\",\"Steel\",\"7\n\"pot\",\"Iron\",\"2\"\n", &["pan|Steel|7 (completed-quotes)", "pot|Iron|2"]),
        (QUOTED, "\"pan\",\"Steel, red,\"7\"\n", &["pan|Steel, red|7 (completed-quotes)"]),
        (QUOTED, "pan\",\"Steel\",\"7\"\n", &["pan|Steel|7 (completed-quotes)"]),
        (QUOTED, "\"pan\",\"Steel\",\"7", &["!unclosed-quote"]),
    ]);
    assert_cases(r#"{ "escape": "\"" }"#, &[
        (STOCK, "pipe,Bent\\,thin,5\n", &["pipe|Bent,thin|5 (unescaped)"]),
        (QUOTED, "\"pan\",\"The \\\"Chef\\\", red\",\"7\"\n", &["pan|The \"Chef\", red|7 (unescaped)"]),
        (QUOTED, "\"pan\",\"C:\\pans\\\",\"7\"\n", &["pan|C:\\pans\\|7"]),
    ]);
    assert_cases(r#"{ "escape": "\\" }"#, &[
        (QUOTED, "\"pan\",\"12\\\" a\\\\b\\c\",\"7\"\n", &["pan|12\" a\\b\\c|7"]),
        (QUOTED, "\"pan\",\"C:\\pans\\\",\"7\"\n", &["pan|C:\\pans\\|7 (doubled-quotes)"]),
        (STOCK, "pan,\"Wide\\\nand low\",7\npot,Tall\\\r\nand thin,2\n", &["pan|Wide\nand low|7", "pot|Tall\r\nand thin|2"]),
        (NOTES, "4,Di,C:\\notes\\\n5,Ed,None yet\n", &["4|Di|C:\\notes\\", "5|Ed|None yet"]),
    ]);
    assert_cases("{}", &[
        ("id\tnote\tsum\n1\tTea\t2\n", "2\tJam\\\nand oil\t5\n3\tRye\t1\n", &["2|Jam\nand oil|5", "3|Rye|1"]),
        ("id,note,sum\n1,\"Tea\",\\N\n", "2,\"Jam\\\nand oil\",5\n", &["2|Jam\nand oil|5"]),
        ("id\tpath\n1\t\\N\n", "2\tC:\\\\pans\n", &["2|C:\\pans"]),
        ("id\tpath\n1\t\\N\n", "2\t\\\\host\\pans\n", &["2|\\\\host\\pans"]),
        ("id,script\n1,ls\n", "2,\"make \\\nall\"\n", &["2|make \\\nall"]),
        ("id,folder\n1,C:\\a\\\n", "2,C:\\b\\\n3,D:\\\n", &["2|C:\\b\\", "3|D:\\"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn never_splits_a_correctly_quoted_cell_without_an_answer() {
    assert_cases(r#"{ "delimiter": ",", "header": 1 }"#, &[
        ("n,x\n0,\"5\"\n", "1,\"\"\"\n9,50\"\n", &["1|\"\n9,50"]),
        ("n,x\n0,5\n", "1,\"\"\"\n9,50\"\n", &["1|\"\n9,50"]),
        ("n,x\n0,\"5\"\n", "1,\"7\n9,50\"\n", &["!rows-in-cell"]),
        ("n,x\n0,Free\n", "1,\"Price\n9,50\"\n", &["!rows-in-cell"]),
        ("n,x\n0,Free\n", "1,\"Bent\n2,Long\n3,Wide 2\"\n", &["!rows-in-cell"]),
    ]);
}

#[test]
fn reports_both_candidates_of_an_ambiguous_row() {
    let table = read_table(&format!("{COLOURS}4,red,green,small\n"), "{}", WINDOW_BYTES).unwrap();
    let RecordResult::Rejected { message, .. } = &table.records[&5] else { panic!("{table:?}") };
    assert!(
        message.contains(r#"4,"red,green",small"#) && message.contains(r#"4,red,"green,small""#),
        "{message}"
    );
}

#[test]
#[rustfmt::skip]
fn does_not_join_an_extra_cell_to_a_category() {
    let states = "id,day,state\n1,2024-01-13,open\n2,2024-01-14,closed\n";
    assert_cases("{}", &[(states, "3,2024-01-15,open,Ada\n", &["!too-many-cells"])]);
}

#[test]
#[rustfmt::skip]
fn detects_rows_in_a_cell_that_do_not_resemble_its_column() {
    let items = "name,day,note\nItem 1,2024-01-13,note 1\nItem 2,2024-01-14,note 2\nItem 3,2024-01-15,note 3\n";
    assert_cases("{}", &[(items, "A,2024-01-16,\"open\nB,2024-01-17,x\nC,2024-01-18,3\"\n", &["!rows-in-cell"])]);
}
