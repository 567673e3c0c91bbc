//! Lines that are not records of the table.

use super::{COLOURS, ORDERS, PRICES, SPARSE, STOCK, assert_cases};

#[test]
#[rustfmt::skip]
fn detects_totals_rows() {
    const SALES: &str = "region,sales\nEast,10.50\nEast,20.25\n";
    assert_cases("{}", &[
        (SALES, "Total,30.75\n", &["!totals-row"]),
        (SALES, "Subtotal,30.75\nWest,4.00\nSubtotal,4.00\nGrand total,34.75\n", &["!totals-row", "West|4.00", "!totals-row", "!totals-row"]),
        ("region,sales\nRye,2\nRye,7\n", "Total Rye,9\n", &["!totals-row"]),
        ("item,count\nSoap,9\nTotal Gym,4\nComb,12\nWax,11\n", "Total Care,23\n", &["Total Care|23"]),
        ("item,count\nSoap,900\nComb,700\n", "Total,\"1,640\"\n", &["!totals-row"]),
        ("item,count\nSoap,9\nTotal Gym,4\nWax,2\nWax,1\n", "Wax Total,3\n", &["!totals-row"]),
        (SALES, "Total,12.00\n", &["!totals-row"]),
        (SALES, "Total,30.70\n", &["!totals-row"]),
        (SALES, "Grand Total,15.37\n", &["!totals-row"]),
        ("region,sales,mean\nEast,10,4.1\nWest,20,4.3\n", "Total,30,4.2\n", &["!totals-row"]),
        ("item,price\nColgate,2.99\n", "Colgate Total,2.99\n", &["!totals-row"]),
        ("item,count\nSoap,1\nComb,2\n", "Total Care,3\n", &["Total Care|3"]),
        ("note,count\n,1\nnew,2\n,3\n", ",6\n", &["|6"]),
        ("sex,year,count\nMale,2020,4\nFemale,2020,5\n", "Total,2020,9\n", &["!totals-row"]),
        ("sex,count\nTotal,9\nMale,4\nFemale,5\n", "Total,12\n", &["Total|12"]),
        (SALES, "East Total,30.75\nWest,4.00\n", &["!totals-row", "West|4.00"]),
        (SALES, "Total for May,30.75\nWest,4.00\n", &["!totals-row", "West|4.00"]),
        ("region,sales\nEast,7\n", "East Total,7\nWest,4\nWest Total,4\n", &["!totals-row", "West|4", "!totals-row"]),
        ("Posten;Betrag\nMiete;1.200,50\nStrom;-80,25\n", "Summe Mai;1.120,25\nGas;4,00\n", &["!totals-row", "Gas|4,00"]),
        (STOCK, "Subtotal,,60\na,A,1\nb,B,1\nc,C,1\nd,D,1\ne,E,1\n", &["!totals-row", "a|A|1", "b|B|1", "c|C|1", "d|D|1", "e|E|1"]),
        (ORDERS, ",,160.75\n,,\n", &["!totals-row"]),
        (ORDERS, ",,148.25\n", &["!totals-row"]),
        (",day,sum\nBolt Ltd,,\n,2024-05-01,4\n,2024-05-02,5\n", "Total,,9\n,,\nPrinted on Monday,,\n", &["!totals-row", "!footer-row"]),
        (SALES, "Total,8.00\nWest,4.00\n", &["Total|8.00", "West|4.00"]),
        (SALES, "Total Wine,20.25\n", &["Total Wine|20.25"]),
        (STOCK, "Total Care,,3\nnut,Steel,4\n", &["Total Care||3", "nut|Steel|4"]),
        (PRICES, "Account Total,,344.50\n", &["!totals-row"]),
        (PRICES, "Total (EUR),6,344.50\n", &["!totals-row"]),
        (PRICES, "Total,,344.50\nTax,,68.90\n", &["!totals-row", "Tax||68.90"]),
        ("sex,year,count\nMale,2020,4\nFemale,2020,5\n", "Total,2020,9\nMale,2021,6\nTotal,2021,6\n", &["Total|2020|9", "Male|2021|6", "Total|2021|6"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn distinguishes_totals_from_data_by_their_other_cells() {
    const PAID: &str = "name,currency,sum\nAda,USD,100.50\nBen,USD,200.25\n";
    assert_cases("{}", &[
        (PAID, "Total,USD,300.75\n", &["!totals-row"]),
        ("film,genre,seats\nAlien,Space,100\nHeat,Crime,200\n", "Total Recall,Space,300\n", &["Total Recall|Space|300"]),
        (PAID, "Total: all, --,300.75\n", &["!totals-row"]),
        (PAID, "Staff Subtotal,,300.75\nCy,USD,4.00\nReport Totals:,,304.75\n", &["!totals-row", "Cy|USD|4.00", "!totals-row"]),
        ("ad,clicks,views,cost\nBrand,120,1500,55.20\nOther,0,0,0.00\n", "Total: Ads,120,1500,55.20\nTotal: Account,130,1700,58.00\n", &["!totals-row"; 2]),
        (PAID, "Total,USD,500.00\n", &["!totals-row"]),
        ("day,note,sum,unit\n1.5.,Tea,10.50,EUR\n2.5.,Jam,2.25,EUR\n", "Summe,,12.75,EUR\n3.5.,Oil,4.00,EUR\n", &["!totals-row", "3.5.|Oil|4.00|EUR"]),
        ("page,views,time\nHome,1200,00:01:20\nShop,500,00:02:10\n", "Total,1700,00:01:35\n", &["!totals-row"]),
        ("sex,land,count\nMale,Peru,410\nFemale,Peru,520\n", "Total,Peru,930\nMale,Chad,11\nFemale,Chad,12\nTotal,Chad,23\n", &["Total|Peru|930", "Male|Chad|11", "Female|Chad|12", "Total|Chad|23"]),
        (ORDERS, "day,note,amount\n2024-05-04,Tea,3.10\n,Totals,163.85\n2024-06-01,Jam,2.00\n", &["-RepeatedHeader", "2024-05-04|Tea|3.10", "!totals-row", "2024-06-01|Jam|2.00"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn detects_unlabelled_totals_rows() {
    const REPS: &str = "region,rep,units,sales\nEast,Ada,1,100.00\nEast,Al,2,20.50\nEast,Ben,4,80.25\n";
    const COSTS: &str = "cost,actual\nSteel,1210.00\nPaint,335.00\n";
    assert_cases("{}", &[
        (REPS, ",,7,200.75\nWest,Cy,5,99.00\n,,5,99.00\n,,12,299.75\n", &["!totals-row", "West|Cy|5|99.00", "!totals-row", "!totals-row"]),
        (REPS, ",,7,200.75\nWest,Cy,5,99.00\n,,1,9.00\nWest,Di,1,2.00\n", &["!totals-row", "West|Cy|5|99.00", "!totals-row", "West|Di|1|2.00"]),
        (REPS, ",,9,300.00\nWest,Cy,5,99.00\n", &["!totals-row", "West|Cy|5|99.00"]),
        (REPS, ",,4,80.25\nWest,Cy,5,99.00\n", &["!totals-row", "West|Cy|5|99.00"]),
        ("rep,sales\nAda,12.75\n", ",12.75\nBen,4.10\nBen,8.25\n,12.35\n", &["|12.75", "Ben|4.10", "Ben|8.25", "|12.35"]),
        ("rep,sales\nAda,12.75\n", ",12.75\nBen,4.10\n,4.10\n", &["|12.75", "Ben|4.10", "|4.10"]),
        ("note,size\nnew,1.4\nnew,2.4\n", ",3.8\nold,1.5\n", &["|3.8", "old|1.5"]),
        ("rep,sales\nAda,100\nBen,200\n", ",300\nCy,50\n", &["|300", "Cy|50"]),
        ("day,account,sum\n1 May,Food,12.50\n,Gas,40.00\n", ",Cash,52.50\n", &["|Cash|52.50"]),
        (COSTS, "* Materials,1545.00\nWages,900.00\n* Staff,900.00\n** Debit,2445.00\n", &["* Materials|1545.00", "Wages|900.00", "* Staff|900.00", "** Debit|2445.00"]),
        (COSTS, "* Glue,20.00\n*Oil,1565.00\n", &["* Glue|20.00", "*Oil|1565.00"]),
        ("level;vendor;day;sum;unit\n;4711;1.5.;100,00;EUR\n;4711;2.5.;250,50;EUR\n", "*;4711;;350,50;EUR\n**;;;350,50;EUR\n", &["!totals-row"; 2]),
        ("stars,hotel,price\n***,Grand,120\n**,Inn,60\n", "*,Hut,180\n", &["*|Hut|180"]),
        (ORDERS, "All days,3,160.75\n", &["All days|3|160.75"]),
        ("member,name,amount\n100,Ann,125\n101,Bob,25\n", ",Cy,150\n103,Di,25\n", &["|Cy|150", "103|Di|25"]),
        ("member,amount\n100,125\n101,25\n", ",150\n103,25\n,50\n", &["|150", "103|25", "|50"]),
        ("note,id,x\nok,1,0\nok,2,0.10\n", ",3,0.10\n,4,0\n", &["|3|0.10", "|4|0"]),
        ("sku,name,price\n1001,Keys,49.95\n1002,Mouse,19.95\n", "SET1,Both,69.90\n", &["SET1|Both|69.90"]),
        ("item,cost\nFlour,125\nSugar,250\n", "* Butter,375\n* Eggs,400\n", &["* Butter|375", "* Eggs|400"]),
        ("ref,size,name\n1,38,Cy\n2,38,Di\n3,40,Ed\n", ",XL,Ann\n5,M,Bo\n6,XL,Cy\n", &["|XL|Ann", "5|M|Bo", "6|XL|Cy"]),
        ("id,delta\n1,0.10\n2,12\n3,-0.5\n4,0.10\n", ",12\n", &["|12"]),
        (ORDERS, "soon,Tea,3.10\n", &["soon|Tea|3.10"]),
        (PRICES, ",6,344.50\n", &["!totals-row"]),
        (PRICES, ",6,344.50\n\nMat,1,4.00\n,1,4.00\n", &["!totals-row", "Mat|1|4.00", "!totals-row"]),
        (PRICES, ",1,9.00\nMat,1,4.00\n,2,5.00\n", &["|1|9.00", "Mat|1|4.00", "|2|5.00"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn detects_repeated_page_headers_and_separators() {
    const PAGE: &str = "Customers,,\nPrinted 2024-05-01 page 9,,\nname,town,phone\nAda,Leeds,555-0101\nBen,York,555-0102\n";
    assert_cases("{}", &[
        (PAGE, "Customers,,\nPrinted on Tuesday page 10,,\nname,town,phone\nCy,Hull,555-0103\n", &["!header-row", "!header-row", "-RepeatedHeader", "Cy|Hull|555-0103"]),
        (PAGE, "\n\x0cCustomers\n\nPrinted 2024-05-01 page 10,,\nname,town,phone\nCy,Hull,555-0103\n", &["-Preamble", "!header-row", "-RepeatedHeader", "Cy|Hull|555-0103"]),
        (PAGE, "Customers,,\nCy,Hull,555-0103\n", &["Customers||", "Cy|Hull|555-0103"]),
        (STOCK, "\x0cpart,about,count\n\x0cnut,Hex,9\n", &["-RepeatedHeader", "nut|Hex|9"]),
        (STOCK, "--,-----,---\n,,=====\n____,____,____\nnut,----,9\n-,--,---\n", &["!separator-row", "!separator-row", "!separator-row", "nut|----|9", "!separator-row"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn detects_blank_lines_comments_and_footers() {
    assert_cases("{}", &[
        (STOCK, "\n,,\n , ,\n\"\",\"\",\"\"\n,,,,\nnut,Hex,9\n", &["nut|Hex|9"]),
        (STOCK, "nut,Hex,9\r\ntap,Cold,2\rrod,Long,4", &["nut|Hex|9", "tap|Cold|2", "rod|Long|4"]),
        (STOCK, "nut,Hex,9\x1a", &["nut|Hex|9"]),
        (STOCK, "part,about,count\n\u{feff}\"Part\",About,COUNT\nnut,Hex,9\n", &["-RepeatedHeader", "!header-row", "nut|Hex|9"]),
        (STOCK, "# checked, twice, by Di\n# done\n# seen,,\n#4,Hex,9\n", &["# checked| twice| by Di", "-Comment", "# seen||", "#4|Hex|9"]),
        (ORDERS, "\nTotal,160.75\nEnd of report\n", &["?footer", "?footer"]),
        (ORDERS, "\nClosing balance,,160.75\n", &["!footer-row"]),
        (STOCK, ",,\nTotal,,65\nPrinted on Monday,,\n", &["!totals-row", "!footer-row"]),
        (COLOURS, "\nExported by Di, 2024-05-01\n", &["?footer"]),
        ("name,age\nAda,34\nBen,51\n", "\nCy,28\n\nDi,old\n", &["Cy|28", "!footer-row"]),
        ("id,name\n1,Ada\n", ",\nConfidential,\n", &["!footer-row"]),
        ("code,count\nLM204,4\nSH903,5\nLM771,6\n", ",\n3 rows exported,\n", &["!footer-row"]),
        ("name,town\nAda,Leeds\nBen,York\n\nCy,Hull\n", ",\nEnd of report,\n", &["!footer-row"]),
        ("name,town\n\nAda,Leeds\n\nBen,York\n\nCy,Hull\n", "\nDi,\n", &["Di|"]),
        ("name,sum,\nAda,1,\n", "Ben,2,\n,\nDraft,\nNot for print,\n", &["Ben|2", "!footer-row", "!footer-row"]),
        (ORDERS, "\nsoon,Tea,3.10\n", &["soon|Tea|3.10"]),
        (STOCK, "---------\nnut,Hex,9\n```\n", &["-Separator", "nut|Hex|9", "-Separator"]),
        ("|part|count|sum|\n", "|nut|  9|  1|\n|tap|  2|  4|\n", &["|nut|  9|  1", "|tap|  2|  4"]),
        ("id,note,sum;;\n", "1,a;b,2;\n\"2,\"\"c,d\"\",3\";;\n3,e,4;;\n", &["1|a;b|2", "2|c,d|3", "3|e|4"]),
        (ORDERS, "Total,,160.75\n", &["!totals-row"]),
        (STOCK, "Total,Engine oil,3\n", &["!totals-row"]),
        (ORDERS, "\n2024-05-04,Tea\n", &["!too-few-cells"]),
        (ORDERS, "\n2024-13-45,Tea,3.10\n", &["2024-13-45|Tea|3.10"]),
        (ORDERS, "\n2024-05-04,Tea, milk,3.10\n", &["2024-05-04|Tea, milk|3.10 (joined-cells)"]),
        (ORDERS, "\na\nb\nc\nd\ne\nf\n", &["?footer", "?footer", "?footer", "?footer", "?footer", "?footer"]),
        ("word\nword\n", "\"\"\n\nword\n", &["", "!header-row"]),
    ]);
    assert_cases(r#"{ "comment": "//" }"#, &[(STOCK, "// a \"b,c,d\nnut,Hex,9\n//x,y,1\n", &["-Comment", "nut|Hex|9", "-Comment"])]);
}

#[test]
#[rustfmt::skip]
fn detects_a_second_table() {
    assert_cases("{}", &[
        (STOCK, "\nshop,staff\nYork,4\nBath,6\n", &["!second-table"; 3]),
        (STOCK, "\nshop,town,opened\nA,York,2020-01-05\nB,Bath,2021-03-09\n", &["!second-table"; 3]),
        (STOCK, "about,part,count\nHex,nut,9\n", &["!second-table"; 2]),
        ("name,city\nAda,Leeds\nBen,York\n", "\nproduct,colour\nLamp,red\nDesk,oak\n", &["product|colour", "Lamp|red", "Desk|oak"]),
        (SPARSE, "name,age\nEd,30\n", &["!second-table"; 2]),
        (ORDERS, "sku,stock,shelf\nA1,4,top\nB2,6,low\n", &["!second-table"; 3]),
        (STOCK, "\nshop,staff\nYork,4\nBath,6\n\npart,about,count\nnut,Hex,9\n", &["!second-table", "!second-table", "!second-table", "-RepeatedHeader", "nut|Hex|9"]),
        (ORDERS, "soon,Tea,free\n2024-05-05,Jam,2.00\n2024-05-06,Oil,4.00\n", &["soon|Tea|free", "2024-05-05|Jam|2.00", "2024-05-06|Oil|4.00"]),
        (ORDERS, "not,sure\n2024-05-05,Jam,2.00\n", &["!too-few-cells", "2024-05-05|Jam|2.00"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn distinguishes_footers_from_short_last_rows() {
    const DAYS: &str = "day,amount\n2024-01-13,5\n2024-01-14,6\n";
    assert_cases("{}", &[
        ("title,author,year\nEmma,Austen,1815\nUlysses,Joyce,1922\n", "The Mill on the Floss,Eliot\n", &["!too-few-cells"]),
        (PRICES, "Source: shop\n", &["?footer"]),
        (PRICES, "\nCopyright Elm, 2024\n", &["?footer"]),
        (PRICES, "\nRows,3\n", &["!footer-row"]),
        (DAYS, "\nSource: shop, 2024\n", &["!footer-row"]),
        (DAYS, "\nPrices include tax, where due.\n", &["!footer-row"]),
    ]);
}

#[test]
fn a_quoted_cell_that_starts_with_a_space_is_not_prose() {
    assert_cases("{}", &[("id,note\n1,a\n2,b\n3,c\n", "x,\" d\"\n", &["x| d"])]);
}
