//! Titles, comments and metadata above the table.

use super::outline::{assert_outlines, assert_outlines_with};

#[test]
fn skips_the_preamble() {
    assert_outlines(&[
        ("Sum,Labels,,\nArea,2023,2024,All\nEast,1,2,3\nWest,5,7,12\n", "Area/2023/2024/All @3"),
        ("+---+---+\n| a | b |\n+---+---+\n| 1 | x |\n| 2 | y |\n+---+---+\n", "a/b @3"),
        ("+---+---+\n| a | b |\n+---+---+\n| 1 | x |\n+---+---+\n1 row in set (0.00 sec)\n", "a/b @3"),
        ("\n\r\n,,\na,b,c\n1,2,3\n", "a/b/c @5"),
        ("Staff,,\nPrinted on Monday,,Page 9\nname,town,phone\nJo,Hull,555-0101\n", "name/town/phone @4"),
        ("Sales report\nitem,sold\npen,3\n", "item/sold @3"),
        ("Sales\nitem,sold\npen,3\n", "item/sold @3"),
        ("Sales,,\n,,\nitem,sold,left\npen,3,4\n", "item/sold/left @4"),
        (",Sales,\nitem,sold,left\npen,3,4\n", "item/sold/left @3"),
        ("Sales, May\nitem,sold,left\npen,3,4\n", "item/sold/left @3"),
        ("Sales, May\nitem,qty\npen,3\n", "Sales/ May @2 ?table-start"),
        ("Account,12\nPeriod,May\n\ncode,status\nred,open\ntan,new\n", "2 bare @1 ?table-start ?header"),
        ("Sales\nitem\tsold\tleft\npen\t3\t4\n\nEnd of report\n", "item/sold/left @3"),
        ("Sales, May\nitem,sold\npen,3\n", "Sales/ May @2 ?table-start"),
        ("Sales for May, June, July, August\n\nitem;sold\npen;3\n", "item/sold @4"),
        ("Staff list\nname,town\nJo,Hull\nWu,Bath\n", "name/town @3 ?delimiter"),
        ("Staff list\nname;town;team\nJo;Hull;red\nWu;Bath;tan\n", "name/town/team @3"),
        ("Jobs on May 5, 2025\nstate,area,sum\nOH,\"Troy, OH\",4\nWA,\"Kent, WA\",5\n", "state/area/sum @3"),
        ("Staff,,\nname,town,team\nJo,Hull,red\n", "name/town/team @3"),
        ("Staff list\n\nname,town,team\n", "name/town/team @4"),
        ("Yield,,\nfarm,2022,2023\nElm,4,5\n", "farm/2022/2023 @3"),
        ("Stock\n2025-03-01\nitem,left\npen,3\n", "item/left @4"),
        ("A\nB\nC\nD\nE\nF\nitem,left\npen,3\n", "item/left @8"),
        ("Konto:;123\nVon:;01.03.2025\nTag;Text;Betrag\n02.03.2025;Miete;-5,00\n", "Tag/Text/Betrag @4"),
        ("Bank,Elm\nHolder,Jo\nCurrency,EUR\n\nday,payee,sum\n2025-03-01,Inn,4.50\n", "day/payee/sum @6"),
        (
            "Account,123,,\nFrom,2025-03-01,,\n,,,\nday,payee,in,out\n2025-03-01,Inn,4,0\n",
            "day/payee/in/out @5",
        ),
        ("Account,Savings,,\nday,payee,in,out\n2025-03-01,Inn,4,0\n", "day/payee/in/out @3"),
        ("Account,123\n\nday,sum\n2025-03-01,4\n2025-03-02,5\n", "day/sum @4"),
        ("Statement\nBank,Elm\nHolder,Jo\n\nday,payee,sum\n2025-03-01,Inn,4\n", "day/payee/sum @6"),
        (
            "Account,Type,Balance\n123,Savings,4.50\n\nday,payee,in,out\n2025-03-01,Inn,4,0\n",
            "day/payee/in/out @5",
        ),
        ("Made by:,Jo\n\nname,town,team\nJo,Hull,red\n", "name/town/team @4"),
        ("Exported,2025-03-01\nname,town,team\nJo,Hull,red\n", "name/town/team @3"),
        ("Source,Agency\nUnit,Tonnes\nfarm,2020,2021,2022\nElm,5,6,8\nAsh,1,9,2\n", "farm/2020/2021/2022 @4"),
        ("```csv\nname,town\nJo,Hull\n", "name/town @3"),
        ("HDR,20250301,ELM,1,X\nitem,left\npen,3\nink,4\n", "item/left @3"),
        ("The \"best\" of 12\" rulers\nitem,left\n\"pen\",3\n", "item/left @3"),
        ("item,left\n----,----\npen,3\n", "item/left @3"),
        ("Card statement\n2025-03-01,Inn,4.50\n2025-03-02,Bus,2.00\n", "3 bare @2 !title-skipped"),
    ]);
}

#[test]
fn distinguishes_comments_from_names_and_values() {
    assert_outlines(&[
        ("# log\n# read, by, hand\n#\na,b,c\n1,2,3\n", "a/b/c @5"),
        ("# one,two\na,b\n1,2\n", "# one/two @2 ?table-start ?header-continues"),
        ("#version 2\n#by Jo\nname,town\nJo,Hull\n", "name/town @4"),
        ("// made by a tool\na,b\n1,2\n", "a/b @3"),
        ("# log\n1,2\n3,4\n", "2 bare @2"),
        ("# log\n# x,y\n1,2\n3,4\n", "# x/y @3"),
        ("#,name\n1,Jo\n2,Wu\n", "#/name @2"),
        ("#id,name\n1,Jo\n2,Wu\n", "#id/name @2"),
        ("#1001,Jo,4\n#1002,Wu,5\n", "3 bare @1"),
    ]);
    assert_outlines_with(r#"{"comment":"%"}"#, &[("%a,b\n%\"c\nd,e\n1,2\n", "d/e @4")]);
    assert_outlines(&[(&format!("{}a,b\n1,2\n", "# note\n".repeat(5000)), "a/b @5002")]);
}

#[test]
fn never_skips_a_header_or_rows() {
    assert_outlines(&[
        ("name,\nAda,\nBen,late\nCy,\nDi,on hold\n", "name/ @2"),
        (
            "item,notes,code\n\nLamp,Small, bright, neat,LM204\nShelf,Oak, ash, elm,SH903\n",
            "item/notes/code @2",
        ),
        ("item,notes,left\nLamp,red,big,3\nShelf,oak,low,4\n", "item/notes/left @2"),
        ("name,note\nJo,a,b\nWu,c,d\nAl,e,f\n", "name/note @2 ?table-start"),
        ("Day, Payee, Sum\n\n2025-03-01,Inn,4,\n2025-03-02,Bus,2,\n", "Day/ Payee/ Sum @2 !short-header"),
        ("name,\nJo,\nWu,late\nAl,\nBo,\n", "name/ @2"),
        ("name;town;team\nJo,Hull,red\nWu,Bath,blue\nAl,York,tan\n", "name/town/team @2 !mended-header"),
        ("name;age\nJo,31\nWu,45\nAl,28\n", "name/age @2 !mended-header"),
        ("name,,team\nJo,Hull,red\nWu,Bath,blue\nAl,York,tan\n", "name//team @2"),
        ("name,town,\nJo,Hull,red\nWu,Bath,blue\nAl,York,tan\n", "name/town/ @2"),
        ("id,tags,note\n1,a|b,x,y\n2,c|d,z,w\n", "id/tags/note @2"),
        (
            "day,hour,sum,note\n2025-03-0110:00,x,\n2025-03-02,11:00,4,\n2025-03-03,12:00,5,\n",
            "day/hour/sum/note @2",
        ),
        (
            "day,hour,sum,note\nMarch,late,\n2025-03-02,11:00,4,\n2025-03-03,12:00,5,\n",
            "day/hour/sum/note @2",
        ),
        ("name,note\nJo,\nWu,\nAl,late\nBo,\n", "name/note @2"),
        ("name,age\nJo,31\nWu,unknown\nAl,45\nBo,28\n", "name/age @2"),
        ("name,age\nJo,31\n\nWu,unknown\nAl,45\nBo,28\n", "name/age @2"),
        ("name,age\n\nJo,unknown\n\nAl,45\n\nBo,28\n", "name/age @2"),
        ("Jo,31\nWu,unknown\nAl,45\nBo,28\n", "2 bare @1"),
        ("name,age\nJo,31\nname,age\nWu,45\n", "name/age @2"),
        ("name,age\nJo,31\nWu,45\n\ntown,people\nHull,9\nBath,8\nYork,7\n", "name/age @2"),
        ("name,age,team\nJo,31,red\n\ntown,people\nHull,9\nBath,8\n", "name/age/team @2 ?table-start"),
        ("name,age\nJo,31\n\ntown,people\nHull,9\nBath,8\n", "name/age @2"),
        (
            "name,age\nJo,31\nWu,45\n\ntown,people,area\nHull,9,1\nBath,8,2\nYork,7,3\n",
            "name/age @2 ?table-start",
        ),
        ("Jo,31,red\nWu,45,blue\nAl,28,red\n\ntown,people\nHull,9\n", "3 bare @1"),
        ("2025-03-01,Tea, milk,4\n2025-03-02,Bus,2\n2025-03-03,Inn,9\n", "3 bare @1"),
        ("2025-03-01,4\n2025-03-02,Bus,2\n2025-03-03,Inn,9\n", "3 bare @1"),
        ("2025-03-01,,\n2025-03-02,Bus,2\n2025-03-03,Inn,9\n", "3 bare @1"),
    ]);
}

#[test]
fn finds_the_table_among_separator_lines_and_sections() {
    assert_outlines(&[
        (
            "Elm Bank,,Page 1,\nJo Roe,,Hull,\n******,******,******,******\nday,payee,in,out\n******,******,******,******\n2025-03-01,Inn,4,0\n",
            "day/payee/in/out @6",
        ),
        ("Trades\nday,sum\n2025-03-01,4\n2025-03-02,5\n--------\nTwo trades\nMade by Jo\n", "day/sum @3"),
        (
            "[Run],,\nDay,2025-03-01,\nMode,fast,\n,,\n[Reads],,\n151,,\n151,,\n,,\n[Data],,\nid,name,lab\nS1,Oak,Hull\n",
            "id/name/lab @11",
        ),
    ]);
}

#[test]
fn asks_whether_the_first_table_is_a_preamble() {
    assert_outlines(&[
        (
            "north,east,zone\n52.5,13.4,GMT\n\nday,heat\n2025-03-01,1\n2025-03-02,2\n2025-03-03,4\n",
            "north/east/zone @2 ?table-start",
        ),
        (
            "Model,Elm\nVersion,1.2\n\nMode,fast\nUnit,volt\nPoints,2\n\nTIME,LEVEL\n0.1,4\n0.2,5\n",
            "Model/Elm @2 ?table-start",
        ),
    ]);
}

#[test]
fn never_skips_a_table_of_text_without_an_answer() {
    assert_outlines(&[
        ("name,team\nJo,Ops\nWu,Law\nAl,Ops\nDi,Law\n\nteam,head,size\nOps,Jo,2\nLaw,Wu,2\n", "name/team @2"),
        ("task,,\nPaint,,\nMop,,\nCook,Jo,Monday\nWash,Wu,Friday\n", "task// @2 ?table-start"),
        (",score\nJo,absent\nWu,5\nAl,6\n", "/score @2"),
        (",town\nJo,Hull\nWu,Bath\nAl,York\n", "/town @2"),
        ("Staff list, March\n\nname,team\nJo,Ops\nWu,Law\n", "name/team @4"),
    ]);
}
