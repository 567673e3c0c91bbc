//! Inputs with which fuzzing found a bug.

use crate::support::*;
use serde_json::json;

#[test]
fn settings_repeat_the_run() {
    let files = [
        "Stock\n\nname,town;;\nAda,Leeds;;\nBen,York;;\n",
        "Stock\n\nname;town,\nAda;Leeds,\nBen;York,\n",
        "\"\"size\" a\tname ;\n\"b\tpipe ;",
        "\n# \"a:\t\t\t\\N\tb:\t\t\t\\N\t\t\t\t\t\t\\\\\\0\r\tc\t ,\"\t\t\t\t\t\\\\\\0\r\t\t ,d\":e, f\"\n\nan|' \n",
        "title\n--:a--;-1C5;l'e-,\n",
        "{\"arSepara\n\ntorä:\"id;n\x01\0\0|\x001\",",
        "smax'ep=;\n# e;?;t--;\n;;--11,5\n",
        "sep=N.a;\n# eame;pric-;--\n1;'Jo;e;pric-;--\n1;'Jo; Al';1,5\n",
    ];
    for csv in files {
        let first = convert(csv, json!({}));
        let again = convert(csv, first.report["settings"].clone());
        assert_eq!(
            (&again.report["columns"], again.output),
            (&first.report["columns"], first.output),
            "{csv:?}"
        );
    }
}
