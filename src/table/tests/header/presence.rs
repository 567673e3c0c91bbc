//! Whether there is a header, and its names.

use super::outline::{assert_outlines, assert_outlines_with, detect_complete};
use crate::options::Options;

#[test]
fn distinguishes_a_header_from_a_data_row() {
    assert_outlines(&[
        (",0\n0,1.5\n1,2.5\n", "/0 @2"),
        ("a,b", "a/b @2"),
        ("land,2024\nPeru,5.5\nChad,19.7\n", "land/2024 @2"),
        ("land,2024\nPeru,up\nChad,down\n", "land/2024 @2"),
        ("style,36,38,40\nCoat,4,0,12\nVest,1,3,0\n", "4 bare @1 ?header"),
        ("name,limit\nAda,max\nBen,5\nCy,7\n", "name/limit @2"),
        ("a,b\x1a", "a/b @2"),
        ("Jo,31\n", "2 bare @1"),
        ("1,2,3\n4,5,6\n", "3 bare @1"),
        ("0,1,2\n3,4,5\n", "3 bare @1"),
        ("name,town\nJo,Hull\n", "name/town @2"),
        ("Jo,jo@example.com\nWu,wu@example.com\n", "2 bare @1"),
        ("LM204,Lamp\nSH903,Shelf\n", "2 bare @1"),
        ("Jo,yes\nWu,no\n", "2 bare @1"),
        ("Jo,NULL,4\nWu,3,5\n", "3 bare @1"),
        ("Jo,red,Hull\nWu,red,Bath\nAl,blue,Hull\n", "3 bare @1 ?header"),
        ("Jo,M,Hull\nWu,F,Hull\nAl,M,York\n", "3 bare @1 ?header"),
        ("Tea,EUR\nJam,USD\nRye,EUR\n", "2 bare @1 ?header"),
        ("Jo,red\nWu,blue\nAl,red\n", "2 bare @1 ?header"),
        ("name,town\nJo,Hull\nname,town\nWu,Bath\n", "name/town @2"),
        ("A1,Lamp\nB2,Desk\nC3,Mat\n", "2 bare @1 ?header"),
        ("Jo Roe,12 High Street\nWu Li,9 Low Road\nAl Ode,3 Mill Lane\n", "2 bare @1 ?header"),
        ("Region,Q1,Q2\nnorth,A1,B2\nsouth,A3,B1\n", "3 bare @1 ?header"),
        ("No,name\n1,Jo\n", "No/name @2"),
        ("farm,FY2023,FY2024\nElm,4,5\n", "farm/FY2023/FY2024 @2"),
        ("farm,2021,2022,2023\nElm,1950,2010,2080\n", "farm/2021/2022/2023 @2"),
        ("farm,2024,2023\nElm,4.5,5\nAsh,3,2\n", "farm/2024/2023 @2"),
        ("Jo,2019,2020\nWu,2015,2021\n", "3 bare @1"),
        ("farm,2024\nElm,45\nAsh,32\n", "2 bare @1 ?header"),
        ("farm,2025-01-31,2025-02-28\nElm,4,5\n", "farm/2025-01-31/2025-02-28 @2"),
        ("town,0-17,18-64,65+\nHull,4,9,3\n", "town/0-17/18-64/65+ @2"),
        ("id,name,1,2,3\n7,Jo,5,3,4\n8,Wu,2,2,1\n", "id/name/1/2/3 @2"),
        ("0,1,2\n0.5,0.1,0.7\n0.2,0.9,0.3\n", "3 bare @1 ?header"),
    ]);
    assert_outlines_with(
        r#"{"answers":{"header":"names"}}"#,
        &[("farm,2024\nElm,45\nAsh,32\n", "farm/2024 @2")],
    );
}

#[test]
fn joins_a_header_of_several_rows() {
    assert_outlines(&[
        ("a,b\na,b\n1,2\n", "a/b @3"),
        ("Order,Order,Buyer\nID,Date,Name\n1,2025-03-01,Jo\n", "Order ID/Order Date/Buyer Name @3"),
        ("Item,Unit,Units\nname,price,sold\npen,1.5,3\n", "Item/Unit/Units @2"),
        ("item,price,price\n,net,gross\npen,1,2\n", "item/price net/price gross @3"),
        ("item,price,sold\n,$,-\npen,1.5,3\n", "item/price/sold @2 ?header-continues"),
        ("item,price,sold\nink,-,-\npen,1.5,3\n", "item/price/sold @2"),
        ("shop,open,close\nLeeds,-,end\nBob,170,60\nCy,180,80\n", "shop/open/close @2"),
        (",Mon,Tue,Wed\nLeeds,closed,,\nYork,10,20,30\nHull,40,50,60\n", "/Mon/Tue/Wed @2 ?header-continues"),
        (",Heat,Pressure\nTime,°C,hPa\n10:00,21.5,1013\n11:00,22.5,1012\n", "Time/Heat °C/Pressure hPa @3"),
        ("stars,note\n*****,\n***,ok\n*,bad\n", "stars/note @2"),
        ("name,size\nCy,M\nBob,40\nAnn,38\n", "name/size @2"),
        ("item,length\n,cm\npen,14\n", "item/length @2 ?header-continues"),
        ("Name,,Age\nfirst,last,\nJo,Roe,31\nWu,Li,45\n", "Name//Age @2 ?header-continues"),
        (
            "id,day,Age,Fruit,\n,,Answer,Fig,Lime\n1,2025-03-01,18-29,Fig,\n2,2025-03-02,30-44,,Lime\n",
            "id/day/Age/Fruit/ @2 ?header-continues",
        ),
        (
            "EndDate,Q1\nEnd Date,Your age\n\"{\"\"id\"\":1}\",\"{\"\"id\"\":2}\"\n2025-03-01,31\n",
            "EndDate/Q1 @2 ?header-continues",
        ),
        ("Product,Unit\nname,price\npen,1.5\n", "Product/Unit @2"),
        ("task,start,end\nPlan,TBD,TBC\nBuild,2025-01-13,2025-02-14\n", "task/start/end @2"),
        (",sold,left\nFruit,,\nfig,1,2\nlime,3,4\n", "/sold/left @2 ?header-continues"),
        (
            ",price,price\n,mean,max\ntown,,\nHull,1,2\nBath,3,4\n",
            "/price mean/price max @3 ?header-continues",
        ),
        ("length,mass\n(cm),(g)\n14,9\n", "length/mass @2 ?header-continues"),
        (",May,,June,\nitem,in,out,in,out\npen,1,2,3,4\n", "item/May in/May out/June in/June out @3"),
        (",2024,,2025,\nitem,in,out,in,out\npen,1,2,3,4\n", "item/2024 in/2024 out/2025 in/2025 out @3"),
        ("Stock list\n\nItem,Size,\n,wide,high\npen,1,2\n", "Item/Size wide/high @5"),
        ("Elm Ltd,,,Private\nitem,in,out,left\npen,1,2,3\n", "item/in/out/left @3"),
        ("name,age\nJo,unknown\nWu,45\nAl,28\n", "name/age @2"),
        ("name,age,height\nJo,unknown,unknown\nWu,45,170\nAl,28,181\n", "name/age/height @2"),
        ("name,age,height\nJo,n/a,tall\nWu,45,170\nAl,28,181\n", "name/age/height @2"),
        (",name,age\nx,Jo,unknown\ny,Wu,45\nz,Al,28\n", "/name/age @2"),
        ("id,name,age\n,Jo,old\n2,Wu,45\n3,Al,28\n", "id/name/age @2 ?header-continues"),
        ("name,name,age\nJo,Roe,unknown\nWu,Li,45\nAl,Ode,28\n", "name/name/age @2"),
    ]);
}

#[test]
fn an_answer_adds_a_row_to_the_header() {
    let text = "site,water,wind\n,depth,speed\nford,4,9\n";
    for (answer, expected) in [
        ("names", "site/water depth/wind speed @3"),
        ("data", "site/water/wind @2"),
        ("skip", "site/water/wind @2"),
    ] {
        assert_outlines_with(
            &format!(r#"{{"answers":{{"header-continues":"{answer}"}}}}"#),
            &[(text, expected)],
        );
    }
}

#[test]
fn repairs_the_quotes_of_a_header() {
    assert_outlines(&[
        ("id, \"Last, First\",age\n1,\"Roe, Jo\",3\n", "id/Last, First/age @2"),
        ("\"Size 12\" wide\",\"price\"\n\"a\",\"1\"\n", "Size 12\" wide/price @2"),
        ("\"id,name,\"age\"\n1,Jo,3\n", "\"id/name/age @2"),
        ("width 12\",height 9\"\n1,2\n", "width 12\"/height 9\" @2"),
    ]);
}

#[test]
fn distinguishes_extra_delimiters_from_unnamed_columns() {
    assert_outlines(&[
        ("a,b,\n1,2,\n", "a/b @2"),
        ("a,b,,,\n1,2\n", "a/b @2"),
        ("a,b\n1,2,\n3,4,\n", "a/b @2 !short-header"),
        ("a,b,\n1,2,\n3,4,x\n", "a/b/ @2"),
        (",a,b\n0,1,2\n", "/a/b @2"),
        ("a,,b\n1,2\n3,4\n", "a/b @2 !mended-header"),
        ("item,price, net,sold\npen,1.5,2\nink,2.5,3\n", "item/price, net/sold @2 !mended-header"),
        ("\"x\"\t\"y\"\n\"oak\"\t1\t2\n\"elm\"\t3\t4\n", "/x/y @2 !mended-header"),
        ("\"x\",\"y\"\n\"oak\",1,5\n\"elm\",3,5\n", "x/y @2"),
        ("1,2,\n3,4,\n", "3 bare @1"),
    ]);
}

#[test]
fn follows_the_header_option() {
    assert_outlines_with(r#"{"header":false}"#, &[("a,b\n1,2\n", "2 bare @1")]);
    assert_outlines_with(
        r#"{"header":true}"#,
        &[("1,2\n3,4\n", "1/2 @2"), ("Stock list\n\na,b\n1,2\n", "a/b @4")],
    );
    assert_outlines_with(
        r#"{"columns":["a","b"]}"#,
        &[("Item,Cost\npen,3\n", "2 bare @1 ?header"), ("ink,free\npen,3\n", "2 bare @1 ?header")],
    );
    assert_outlines_with(r#"{"header":2}"#, &[("\"x;y;z\na,b\n\"1\",2\n", "a/b @3")]);
    assert_outlines_with(r#"{"header":[1,3]}"#, &[("a,b\n\nc,d\ne,f\n", "a c/b d @4")]);
    assert_outlines_with(r#"{"edits":[{"line":1,"text":"a,b,c"}]}"#, &[("ab,c\n1,2,3\n", "a/b/c @2")]);
    assert_outlines_with(r#"{"lineEnd":"\r\n"}"#, &[("a\nb,c\r\n1,2\r\n", "a\nb/c @3")]);
}

#[test]
fn strict_uses_the_first_line_as_the_header() {
    assert_outlines_with(
        r#"{"strict":true}"#,
        &[
            ("1,2\n3,4\n", "1/2 @2"),
            ("a;b;\n1;2;\n", "a/b/ @2"),
            ("a, b\n1, 2\n", "a/ b @2"),
            ("Stock list\na,b\n1,2\n", "Stock list @2"),
            ("a,b\na,b\n1,2\n", "a/b @2"),
            ("a\",b\n1,2\n", "a\"/b @2 !header-quoting"),
        ],
    );
}

#[test]
fn lists_distinct_example_values_per_column() {
    let layout = detect_complete("name,age\nJo,\nJo,4\nWu,\nAl,4\nBo,\n", &Options::default()).layout;
    assert_eq!(layout.examples, [vec!["Jo", "Wu", "Al"], vec!["4"]]);
}

#[test]
fn asks_about_numbers_that_are_unlike_their_columns() {
    assert_outlines(&[
        (",0,1\n0,5,7\n1,6,8\n", "/0/1 @2"),
        (",4,6\n3,1,2\n4,8,4\n", "3 bare @1 ?header"),
        ("shop,101,102,103\nMilk,5,7,9\nEggs,3,2,1\nTea,4,4,6\n", "4 bare @1 ?header"),
        ("weight,100,500\nNorth,4.50,6.20\nSouth,5.50,7.20\n", "3 bare @1 ?header"),
        ("Jo,n/a,n/a\nWu,5,6\nAl,7,8\n", "3 bare @1 ?header"),
    ]);
}

#[test]
fn asks_about_every_row_down_to_the_last_that_may_be_header() {
    let survey = "start,Q1,Q2\nStart day,Age?,Why?\n{id},{id},{id}\n2024-01-02,34,fun\n2024-01-03,45,work\n";
    assert_outlines(&[(survey, "start/Q1/Q2 @2 ?header-continues")]);
}

#[test]
fn skips_only_an_underline_below_the_header() {
    assert_outlines(&[
        ("a,b\n===,===\n1,2\n", "a/b @3"),
        ("a,b\n:::,\nx,y\n", "a/b @2"),
        ("a,b\n+,___\nx,y\n", "a/b @2"),
    ]);
}
