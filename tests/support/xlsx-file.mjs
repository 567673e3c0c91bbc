// Writes an xlsx file in the form that Excel does, with shared strings.

import { strToU8, zipSync } from "fflate";

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";
/** The serial number of 1970-01-01. */
const UNIX_EPOCH_SERIAL = 25_569;

const escapeXml = (text) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

function formatRelationships(links) {
  const elements = links.map(
    ([kind, path], index) => `<Relationship Id="rId${index + 1}" Type="${LINKS}/${kind}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${elements.join("")}</Relationships>`;
}

/**
 * `sheets` maps each name to its rows; a name that starts with `.` is hidden. A cell is a string, a number, a boolean,
 * a `Date` at midnight UTC, `{ error }` or `null`.
 */
export function createXlsx(sheets) {
  const strings = new Map();

  function formatCell(cell, reference) {
    if (cell === null) return "";
    if (typeof cell === "string" && !strings.has(cell)) strings.set(cell, strings.size);
    const [attributes, value] =
      cell instanceof Date
        ? [' s="1"', cell / 86_400_000 + UNIX_EPOCH_SERIAL]
        : {
            string: [' t="s"', strings.get(cell)],
            number: ["", cell],
            boolean: [' t="b"', +cell],
            object: [' t="e"', cell.error],
          }[typeof cell];
    return `<c r="${reference}"${attributes}><v>${value}</v></c>`;
  }

  function formatRow(row, index) {
    const cells = row.map((cell, column) =>
      formatCell(cell, `${String.fromCharCode(65 + column)}${index + 1}`),
    );
    return `<row r="${index + 1}" spans="1:${Math.max(1, row.length)}">${cells.join("")}</row>`;
  }

  const worksheets = Object.values(sheets).map((rows, index) => [
    "worksheet",
    `worksheets/sheet${index + 1}.xml`,
    `<worksheet ${MAIN}><sheetData>${rows.map(formatRow).join("")}</sheetData></worksheet>`,
  ]);
  const items = [...strings.keys()].map((text) => `<si><t>${escapeXml(text)}</t></si>`);
  const linked = [
    ...worksheets,
    ["sharedStrings", "sharedStrings.xml", `<sst ${MAIN}>${items.join("")}</sst>`],
    [
      "styles",
      "styles.xml",
      `<styleSheet ${MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
    ],
  ];
  const tabs = Object.keys(sheets).map((name, index) => {
    const state = name.startsWith(".") ? "hidden" : "visible";
    return `<sheet name="${escapeXml(name.replace(/^\./, ""))}" sheetId="${index + 1}" state="${state}" r:id="rId${index + 1}"/>`;
  });
  const types = [["sheet.main", "workbook.xml"], ...linked].map(
    ([kind, path]) => `<Override PartName="/xl/${path}" ContentType="${MEDIA_TYPE}.${kind}+xml"/>`,
  );
  const parts = [
    ["[Content_Types].xml", `<Types xmlns="${PACKAGE}/content-types">${types.join("")}</Types>`],
    ["_rels/.rels", formatRelationships([["officeDocument", "xl/workbook.xml"]])],
    ["xl/workbook.xml", `<workbook ${MAIN} xmlns:r="${LINKS}"><sheets>${tabs.join("")}</sheets></workbook>`],
    ["xl/_rels/workbook.xml.rels", formatRelationships(linked)],
    ...linked.map(([, path, xml]) => [`xl/${path}`, xml]),
  ];
  return Buffer.from(zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, strToU8(xml)]))));
}
