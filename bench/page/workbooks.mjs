// The workbook readers of other libraries. Each only parses the first sheet, and returns its count of data rows.

export async function sheetjs(file) {
  const { read } = await import("@e965/xlsx");
  const { Sheets, SheetNames } = read(await file.arrayBuffer(), {
    dense: true,
    cellText: false,
    cellHTML: false,
  });
  return { records: Sheets[SheetNames[0]]["!data"].length - 1 };
}

export async function hucre(file) {
  const { readXlsx } = await import("hucre/xlsx");
  return { records: (await readXlsx(await file.bytes())).sheets[0].rows.length - 1 };
}

export async function readExcelFile(file) {
  const { readSheet } = await import("read-excel-file/browser");
  return { records: (await readSheet(file)).length - 1 };
}
