//! Each case is a well-formed table, the lines appended to it, and the expected result of those lines.

mod cells;
mod line_breaks;
mod non_data_rows;
mod options;

use crate::table::tests::rows::reader::{WINDOW_BYTES, read_table};

const ORDERS: &str =
    "day,note,amount\n2024-05-01,Bus pass,12.50\n2024-05-02,Lunch,8.00\n2024-05-03,New desk lamp,140.25\n";
const STOCK: &str = "part,about,count\nbolt,Zinc plated,40\nhose,Green,18\nvalve,Brass gate,7\n";
const QUOTED: &str =
    "\"part\",\"about\",\"count\"\n\"bolt\",\"Zinc, plated\",\"40\"\n\"hose\",\"Green\",\"18\"\n";
const COLOURS: &str = "id,outside,lining\n1,red,white\n2,navy,grey\n3,black,cream\n";
const NOTES: &str = "id,name,notes\n1,Ada,Called about the late parcel\n2,Ben,Wants a paper invoice\n3,Cy,Moved to the coast\n";
const SPARSE: &str = "name,age,remark\nAda,34,\nBen,51,\nCy,28,left early\nDi,45,\n";
const NUMBERS: &str = "a,b,c\n1,2,3\n4,5,6\n7,8,9\n";
const PRICES: &str = "item,units,price\nLamp,2,19.00\nDesk,1,240.00\nRug,3,85.50\n";

type Case<'a> = (&'a str, &'a str, &'a [&'a str]);

fn assert_cases(options: &str, cases: &[Case]) {
    let mut failures = Vec::new();
    for &(first_lines, lines, expected) in cases {
        let actual = read_table(&format!("{first_lines}{lines}"), options, WINDOW_BYTES)
            .unwrap()
            .describe_lines(first_lines.lines().count() as u64 + 1);
        if actual != expected {
            failures.push(format!("{lines:?} gave {actual:?}, not {expected:?}"));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}
