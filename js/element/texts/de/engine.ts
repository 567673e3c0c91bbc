/** German for the engine's codes. */

/** How most sentences about a cell begin. */
const CELL = "In Zeile {line} steht „{value}“ in Spalte „{column}“.";
const REMOVE_OR_ANSWER = "Entfernen Sie die Zeile oder beantworten Sie die Frage dazu.";

/** Each issue that rejects a row: its cause in a few words, and its sentence. */
const ROW_ISSUES: Record<string, [string, string]> = {
  "too-many-cells": [
    "zu viele Zellen",
    "Zeile {line} hat {found} Zellen, die Tabelle aber {expected} Spalten. Entfernen Sie die überzähligen Zellen oder setzen Sie Text, der das Trennzeichen enthält, in Anführungszeichen.",
  ],
  "too-few-cells": [
    "zu wenige Zellen",
    "Zeile {line} hat nur {found} von {expected} Zellen. Ergänzen Sie die fehlenden, auch wenn sie leer sind.",
  ],
  "unclosed-quote": [
    "Anführungszeichen offen",
    "In Zeile {line} wird ein Anführungszeichen nicht geschlossen. Schließen Sie es und verdoppeln Sie Anführungszeichen innerhalb der Zelle.",
  ],
  "stray-quote": [
    "loses Anführungszeichen",
    "In Zeile {line} steht ein Anführungszeichen mitten in einer Zelle. Setzen Sie die Zelle in Anführungszeichen und verdoppeln Sie das innere.",
  ],
  "ambiguous-row": [
    "zwei Lesarten",
    "Zeile {line} lässt sich als {first} oder als {second} lesen. Setzen Sie, was zusammengehört, in Anführungszeichen und entfernen Sie überzählige Zellen.",
  ],
  "repair-refused": [
    "Reparatur abgelehnt",
    "Zeile {line} ist beschädigt, und die Reparatur wurde abgelehnt. Korrigieren oder entfernen Sie die Zeile.",
  ],
  "edit-not-one-row": [
    "mehrere Zeilen",
    "Der Text für Zeile {line} enthält mehr als einen Datensatz. Geben Sie einen an und setzen Sie Zellen mit Zeilenumbruch in Anführungszeichen.",
  ],
  "second-table": [
    "zweite Tabelle",
    "Zeile {line} gehört vielleicht zu einer anderen Tabelle, deren Kopfzeile Zeile {start} ist. Speichern Sie jede Tabelle als eigene Datei oder beantworten Sie die Frage dazu.",
  ],
  "totals-row": ["Summenzeile", `Zeile {line} enthält vielleicht Summen: „{value}“. ${REMOVE_OR_ANSWER}`],
  "footer-row": [
    "Schlusstext",
    `Zeile {line} ist vielleicht Text unter der Tabelle: „{value}“. ${REMOVE_OR_ANSWER}`,
  ],
  "header-row": [
    "Kopfzeile",
    `Zeile {line} ist vielleicht eine Kopfzeile oder ein Titel: „{value}“. ${REMOVE_OR_ANSWER}`,
  ],
  "separator-row": ["Trennlinie", `Zeile {line} enthält nur Striche: „{value}“. ${REMOVE_OR_ANSWER}`],
  "rows-in-cell": [
    "Zeilen in einer Zelle",
    "Eine Zelle in Anführungszeichen reicht von Zeile {line} bis Zeile {last}, und ihre Zeilen sehen wie Datensätze aus. Entfernen Sie das öffnende Anführungszeichen oder beantworten Sie die Frage dazu.",
  ],
  "broken-cell": [
    "Zelle umbrochen",
    "Zeile {line} gehört vielleicht zu einer Zelle von Zeile {other}; der Datensatz wäre dann {reading}. Setzen Sie die ganze Zelle in Anführungszeichen oder beantworten Sie die Frage dazu.",
  ],
  "unsplit-record": [
    "nicht aufgeteilt",
    "In Zeile {line} steht noch ein ganzer Datensatz in einer Zelle: „{value}“. Verteilen Sie seine Werte auf die Spalten.",
  ],
  "cell-error": [
    "Fehlerwert",
    "Zelle {cell} in Spalte „{column}“ enthält den Fehler „{value}“. Korrigieren Sie die Formel oder berechnen und speichern Sie die Arbeitsmappe neu.",
  ],
  "invalid-bytes": [
    "ungültige Zeichen",
    "Zeile {line} enthält Bytes, die kein gültiger Text in {encoding} sind. Tippen Sie die Zeichen neu oder exportieren Sie die Datei als CSV UTF-8.",
  ],

  required: ["leer", "In Zeile {line} fehlt ein Wert in Spalte „{column}“."],
  "not-an-integer": ["keine ganze Zahl", `${CELL} Erwartet wird eine ganze Zahl.`],
  "not-a-number": ["keine Zahl", `${CELL} Erwartet wird eine Zahl wie {example}.`],
  "not-a-boolean": ["weder ja noch nein", `${CELL} Erwartet wird {true} oder {false}.`],
  "not-a-phone-number": [
    "keine Telefonnummer",
    `${CELL} Das ist keine gültige Telefonnummer. Prüfen Sie Ziffern und Ländervorwahl.`,
  ],
  "not-a-list": [
    "keine Liste",
    `${CELL} Erwartet wird eine Liste einfacher Einträge, die {delimiter} nicht enthalten.`,
  ],
  "lost-digits": [
    "Ziffern verloren",
    `${CELL} Eine Tabellenkalkulation hat eine lange Zahl gekürzt. Exportieren Sie die Spalte erneut als Text.`,
  ],
  percentage: [
    "Prozentangabe",
    `${CELL} 50 % kann 50 oder 0,5 bedeuten. Schreiben Sie die gemeinte Zahl ohne Prozentzeichen.`,
  ],
  "other-currency": [
    "andere Währung",
    `${CELL} Die übrigen Beträge haben nicht diese Währung. Verwenden Sie eine einzige oder keine.`,
  ],
  "out-of-range": ["außerhalb des Zahlenbereichs", `${CELL} Das ist zu groß oder zu klein für eine Zahl.`],
  "unsafe-integer": [
    "zu viele Ziffern",
    `${CELL} JavaScript würde diese Zahl runden. Das Feld braucht as: "bigint" oder as: "string".`,
  ],
  ambiguous: [
    "zwei Lesarten",
    `${CELL} Die Werte dieser Spalte lassen sich auf zwei Arten lesen. Beantworten Sie die Frage zu dieser Spalte.`,
  ],
  minimum: ["zu klein", `${CELL} Der Wert muss mindestens {limit} sein.`],
  maximum: ["zu groß", `${CELL} Der Wert darf höchstens {limit} sein.`],
  "exclusive-minimum": ["zu klein", `${CELL} Der Wert muss größer als {limit} sein.`],
  "exclusive-maximum": ["zu groß", `${CELL} Der Wert muss kleiner als {limit} sein.`],
  "min-length": ["zu kurz", `${CELL} Die Länge muss mindestens {limit} betragen.`],
  "max-length": ["zu lang", `${CELL} Die Länge darf höchstens {limit} betragen.`],
  pattern: ["falsche Form", `${CELL} Der Wert muss dem Muster {pattern} entsprechen.`],
  enum: ["kein erlaubter Wert", `${CELL} Erlaubt sind: {allowed}.`],
  "array-item": ["ungültiger Eintrag", `${CELL} Eintrag {item} ist ungültig ({cause}).`],
  "json-schema": ["falsches JSON", `${CELL} Das verstößt gegen das JSON-Schema: {reason}`],
  duplicate: [
    "doppelt",
    "Zeile {line} wiederholt „{value}“ aus Zeile {firstLine}, aber {columns} muss eindeutig sein.",
  ],
  "duplicate-across-files": [
    "doppelt",
    "Zeile {line} wiederholt „{value}“ aus Zeile {firstLine} von {firstFile}, aber {columns} muss eindeutig sein.",
  ],
  "foreign-key": [
    "Verweis ins Leere",
    "Zeile {line} verweist in {columns} auf „{value}“, aber keine Zeile hat diesen Wert in {referenced}.",
  ],
  converter: ["nicht umwandelbar", `${CELL} Der Wert ließ sich nicht umwandeln: {reason}`],
  "row-schema": ["nicht angenommen", "Zeile {line}: {reason}"],
  "check-rows": ["nicht angenommen", "Zeile {line}: {reason}"],
  "check-rows-warning": ["Hinweis", "Zeile {line}: {reason}"],
  "no-time-zone": [
    "Zeitzone fehlt",
    "Zeile {line} hat {value} in Spalte {column}, die eine Zeitzone braucht. Ergänzen Sie Z für UTC oder eine Angabe wie +01:00.",
  ],
  "row-json-schema": ["nicht angenommen", "Zeile {line} verletzt das JSON Schema: {reason}."],
  "reference-rows-rejected": [
    "ungültige Verweisziele",
    "Zeilen der Tabelle {resource} haben keinen gültigen Wert in {columns}, daher kann nichts auf sie verweisen. Ihre Anzahl ist {count}.",
  ],
  "too-few-rows": [
    "zu wenige Zeilen",
    "Die Zahl der angenommenen Zeilen ist {count}, muss aber mindestens {limit} sein.",
  ],
  "fail-on-warning": ["Warnungen", "Warnungen sind nicht erlaubt, ihre Anzahl ist aber {count}."],
  "fail-on-repair": ["Reparaturen", "Reparierte Zeilen sind nicht erlaubt, ihre Anzahl ist aber {count}."],
  "fail-on-question": ["offene Fragen", "Offene Fragen sind nicht erlaubt, ihre Anzahl ist aber {count}."],
  "not-a-row": ["kein Datensatz", "Zeile {line} ist kein Objekt mit einem Wert für jedes Feld."],
  "unknown-property": [
    "unbekannte Eigenschaft",
    "Zeile {line} hat die Eigenschaft „{column}“, die im Schema fehlt.",
  ],
  "nested-value": ["verschachtelt", `${CELL} Erwartet wird ein einzelner Wert.`],

  "not-a-date": ["kein Datum", `${CELL} Erwartet wird ein Datum wie 2024-12-31.`],
  "not-a-time": ["keine Uhrzeit", `${CELL} Erwartet wird eine Uhrzeit wie 23:45:00.`],
  "not-a-datetime": ["kein Zeitpunkt", `${CELL} Erwartet werden Datum und Uhrzeit wie 2024-12-31T23:45:00.`],
  "date-pattern": ["falsche Form", `${CELL} Erwartet wird die Schreibweise {example} ({pattern}).`],
  "date-serial": [
    "Tageszahl",
    `${CELL} Das ist wohl die Tageszahl einer Tabellenkalkulation. Formatieren Sie die Spalte als Datum und speichern Sie erneut.`,
  ],
  "buddhist-year": [
    "buddhistisches Jahr",
    `${CELL} Das sieht nach dem buddhistischen Kalender aus. Das westliche Jahr ist um 543 kleiner.`,
  ],
  "no-such-date": [
    "Datum gibt es nicht",
    `${CELL} Dieses Datum gibt es nicht. Prüfen Sie Tag, Monat und Jahr.`,
  ],
  "wrong-weekday": [
    "falscher Wochentag",
    `${CELL} Datum und Wochentag passen nicht zusammen. Korrigieren Sie eines von beiden.`,
  ],
  "no-such-time": [
    "Uhrzeit gibt es nicht",
    `${CELL} Diese Uhrzeit gibt es nicht. Prüfen Sie Stunde, Minute, Sekunde und Zeitversatz.`,
  ],
  "time-in-date": [
    "Uhrzeit im Datum",
    `${CELL} Die Spalte nimmt nur das Datum auf. Entfernen Sie die Uhrzeit.`,
  ],
  "other-date-order": [
    "andere Reihenfolge",
    `${CELL} Sonst stehen Tag, Monat und Jahr dort in anderer Reihenfolge. Gleichen Sie die Schreibweise an.`,
  ],
  "unknown-time-zone": [
    "unbekannte Zeitzone",
    `${CELL} Die Zeitzone ist unbekannt. Schreiben Sie einen Namen wie Europe/Berlin oder den Abstand zu UTC.`,
  ],
  "zone-abbreviation": [
    "Zeitzonenkürzel",
    `${CELL} Zeitzonenkürzel sind nicht eindeutig. Schreiben Sie einen Versatz wie -05:00.`,
  ],
  "skipped-local-time": [
    "übersprungene Uhrzeit",
    `${CELL} Diese Uhrzeit gibt es in {zone} wegen der Zeitumstellung nicht. Korrigieren Sie sie oder ergänzen Sie den Versatz.`,
  ],
  "repeated-local-time": [
    "doppelte Uhrzeit",
    `${CELL} Diese Uhrzeit gibt es in {zone} wegen der Zeitumstellung zweimal. Ergänzen Sie den Versatz, etwa +01:00.`,
  ],
  "not-a-year": ["kein Jahr", `${CELL} Erwartet wird eine vierstellige Jahreszahl.`],
  "not-a-yearmonth": ["kein Monat", `${CELL} Erwartet werden Jahr und Monat wie 2024-12.`],
  "not-a-duration": [
    "keine Dauer",
    `${CELL} Erwartet wird eine Dauer wie P3D (drei Tage) oder PT1H30M (anderthalb Stunden).`,
  ],
  "not-an-email": ["keine E-Mail-Adresse", `${CELL} Erwartet wird eine E-Mail-Adresse wie name@example.com.`],
  "not-a-uri": [
    "keine Webadresse",
    `${CELL} Erwartet wird eine vollständige Adresse ohne Leerzeichen wie https://example.com/seite.`,
  ],
  "not-a-uuid": [
    "keine UUID",
    `${CELL} Erwartet wird eine UUID: Gruppen aus 8, 4, 4, 4 und 12 Hexadezimalziffern mit Bindestrichen.`,
  ],
  "not-base64": ["kein Base64", `${CELL} Erwartet werden Daten in Base64 wie aGk=.`],
  "not-a-country": [
    "kein Land",
    `${CELL} Erwartet wird der Name oder das Kürzel eines Landes, etwa Deutschland oder DE.`,
  ],
  "spaces-around": ["Leerzeichen am Rand", `${CELL} Entfernen Sie die Leerzeichen davor oder danach.`],
  "not-a-geopoint": ["keine Koordinate", `${CELL} Erwartet werden Längen- und Breitengrad wie „13.4, 52.5“.`],
  "not-a-geopoint-array": [
    "keine Koordinate",
    `${CELL} Erwartet werden Längen- und Breitengrad in Klammern wie [13.4, 52.5].`,
  ],
  "not-a-geopoint-object": [
    "keine Koordinate",
    `${CELL} Erwartet wird ein JSON-Objekt nur mit den Zahlen "lon" und "lat".`,
  ],
  "geopoint-range": [
    "Koordinate außerhalb",
    `${CELL} Zuerst kommt der Längengrad (-180 bis 180), dann der Breitengrad (-90 bis 90).`,
  ],
  "not-an-object": [
    "kein JSON-Objekt",
    `${CELL} Erwartet wird ein JSON-Objekt in geschweiften Klammern, mit Namen in Anführungszeichen.`,
  ],
  "not-an-array": ["kein JSON-Array", `${CELL} Erwartet wird ein JSON-Array wie [1, "zwei"].`],
  "json-too-deep": [
    "zu tief verschachtelt",
    "In Zeile {line} ist das JSON in Spalte „{column}“ zu tief verschachtelt. Vereinfachen Sie es.",
  ],
  "not-geojson": [
    "kein GeoJSON",
    `${CELL} Erwartet wird eine GeoJSON-Geometrie, ein Feature oder eine Feature-Sammlung.`,
  ],
  "not-topojson": ["kein TopoJSON", `${CELL} Erwartet wird eine TopoJSON-Topologie mit Objekten und Bögen.`],
};

const column = (index: 0 | 1) =>
  Object.fromEntries(Object.entries(ROW_ISSUES).map(([code, texts]) => [code, texts[index]]));

export const causes = column(0);

export const issues = {
  ...column(1),
  "missing-column":
    "Der Datei fehlt die Spalte „{column}“. Ergänzen Sie sie oder benennen Sie die passende Spalte um.",
  "required-column":
    "Der Datei fehlt die Spalte „{column}“, in der jede Zeile einen Wert braucht. Ergänzen Sie sie.",
  "extra-column":
    "Die Spalte „{column}“ wird nicht erwartet. Entfernen Sie sie oder geben Sie ihr einen der erwarteten Namen.",
  "ambiguous-column":
    "Mehrere Spalten könnten „{column}“ sein: {columns}. Benennen Sie die falschen um oder entfernen Sie sie.",
  "column-order": "Die Spalte „{column}“ steht an der falschen Stelle. Die Reihenfolge muss {order} sein.",
  "no-known-column": "Die Datei hat keine der erwarteten Spalten. Sie braucht mindestens eine von {columns}.",
  "unclear-header":
    "Zeile {line} enthält keinen der erwarteten Spaltennamen und ist vielleicht schon ein Datensatz. Setzen Sie eine Zeile mit den Namen darüber: {columns}.",
  "hidden-cells":
    "Das Tabellenblatt hat ausgeblendete Zeilen oder Spalten, die mitgelesen wurden: {ranges}. Entfernen Sie sie, wenn sie nicht dazugehören.",
  "header-encoding":
    "Die Kopfzeile in Zeile {line} enthält in „{value}“ Bytes, die kein Text sind. Tippen Sie sie neu und speichern Sie die Datei als UTF-8.",
  "header-quoting":
    "Die Kopfzeile in Zeile {line} hat in „{value}“ ein falsches Anführungszeichen. Setzen Sie den Namen in Anführungszeichen und verdoppeln Sie die inneren.",
  "empty-column": "Spalte {position} hat keinen Namen und keine Werte. Sie wurde ausgelassen.",
  "mended-header":
    "Die Kopfzeile in Zeile {line} hat mehr oder weniger Zellen als die übrigen Zeilen und wurde als {columns} gelesen.",
  "short-header":
    "Die Zeilen enden mit einer leeren Zelle, die der Kopfzeile in Zeile {line} fehlt. Sie wurde ausgelassen. Prüfen Sie, ob jeder Name über seinen Werten steht.",
  "title-skipped":
    "Zeile {line}, „{value}“, passt nicht zu den Zeilen darunter und wurde als Titel übersprungen.",
  footer: "Zeile {line} steht unter der Tabelle, passt nicht zu ihr und wurde übersprungen: „{value}“.",
  "unanswered-question": "Zeile {line} lässt sich auf mehrere Arten lesen. Beantworten Sie die Frage dazu.",
  "unmatched-edit":
    "Eine Änderung betrifft Zeile {line}, wo aber kein Datensatz beginnt. Sie wurde nicht angewendet.",
  "cell-edit-unused":
    "Die Änderung an Spalte „{column}“ in Zeile {line} wurde nicht angewendet, weil dort keine Zeile mit einer solchen Zelle beginnt.",
  "large-integer": `${CELL} JavaScript würde diese Zahl runden. Für Objekte oder JSON braucht das Feld as: "bigint" oder as: "string".`,
  "shortened-number": `${CELL} War das eine lange Zahl, hat eine Tabellenkalkulation die letzten Ziffern verloren. Exportieren Sie die Spalte dann erneut als Text.`,
  outlier: `${CELL} Die übrigen Werte sind vom Typ {type}. Die Spalte bleibt Text.`,
  "file-left-out": "Die Datei {name} wurde ausgelassen, weil sie keine Tabelle zu sein scheint.",
  "schema-property-ignored":
    "Die Eigenschaft {property} des Schemas wird ignoriert. Meinten Sie {suggestion}?",
  "field-property-ignored":
    "Die Eigenschaft {property} des Felds „{column}“ wird ignoriert. Meinten Sie {suggestion}?",
  "file-empty": "Die Datei {name} ist leer.",
};

export const questions = {
  sheet: "Die Arbeitsmappe hat mehrere Tabellenblätter mit Daten. Wählen Sie das richtige.",
  encoding: "Die Datei nennt ihre Zeichenkodierung nicht. Welche Lesart von Zeile {line} ist richtig?",
  delimiter: "Zeile {line} lässt sich auf mehrere Arten aufteilen. Was trennt die Zellen?",
  backslashes:
    "Zeile {line} enthält „{value}“. Gehören die Backslashes der Datei zum Text oder sind es Escape-Zeichen einer Datenbank?",
  "table-start": "Beginnt die Tabelle in Zeile {line} oder in Zeile {other}?",
  header: "Enthält Zeile {line} die Spaltennamen oder schon Daten?",
  "header-continues": "Gehört Zeile {line} noch zu den Spaltennamen oder enthält sie schon Daten?",
  column: "Welche Spalte der Datei ist „{column}“?",
  "decimal-mark":
    "Spalte „{column}“ enthält Zahlen wie „{value}“. Ist der Punkt oder das Komma das Dezimalzeichen?",
  totals: "In Zeile {lines} stehen vielleicht Summen, etwa „{value}“. Sind es Datensätze?",
  footer: "In Zeile {lines} steht vielleicht Schlusstext, etwa „{value}“. Sind es Datensätze?",
  "second-table":
    "In Zeile {lines} steht vielleicht eine andere Tabelle, beginnend mit „{value}“. Sind es Datensätze?",
  "repeated-header":
    "In Zeile {lines} stehen vielleicht Kopfzeilen oder Titel, etwa „{value}“. Sind es Datensätze?",
  separator: "In Zeile {lines} stehen nur Striche, etwa „{value}“. Sind es Datensätze?",
  "rows-in-cell":
    "In Zeile {lines} beginnt eine Zelle in Anführungszeichen, deren Zeilen wie Datensätze aussehen. Wie sollen sie gelesen werden?",
  "broken-cell":
    "Der Text in Zeile {lines}, etwa „{value}“, gehört vielleicht zu einer Zelle der Nachbarzeile. Wie sollen solche Zeilen gelesen werden?",
  "time-or-text":
    "Spalte „{column}“ enthält Werte wie „{value}“. Sind das Uhrzeiten oder ist es Text, etwa Minuten und Sekunden?",
  percentage: "Spalte „{column}“ enthält Prozentwerte wie „{value}“. Steht 50 % für 50 oder für 0,5?",
  "date-serial":
    "Spalte „{column}“ enthält Zahlen wie „{value}“ in Zeile {line}. Sind das Tageszahlen einer Tabellenkalkulation?",
  placeholder:
    "Spalte „{column}“ enthält Zellen wie „{value}“ in Zeile {line}. Bedeuten sie, dass der Wert fehlt?",
  "debit-credit": "Spalte „{column}“ enthält Beträge wie „{value}“. Ist Soll oder Haben negativ?",
  "number-or-text": "Spalte „{column}“ enthält Werte wie „{value}“. Sind das Zahlen oder ist es Text?",
  "date-order":
    "Spalte „{column}“ enthält Datumsangaben wie „{value}“ in Zeile {line}. Steht der Tag, der Monat oder das Jahr vorn?",
  "mixed-date-order":
    "Spalte „{column}“ enthält „{other}“ in Zeile {otherLine}, aber „{value}“ in Zeile {line}. Welche Reihenfolge von Tag und Monat stimmt?",
  century:
    "Spalte „{column}“ enthält zweistellige Jahre wie in „{value}“ in Zeile {line}. Welches Jahrhundert ist gemeint?",
};

const ORDERS = {
  "day-first": "Tag, Monat, Jahr",
  "month-first": "Monat, Tag, Jahr",
  "year-first": "Jahr, Monat, Tag",
};

export const choices = {
  ...Object.fromEntries(
    Object.entries(ORDERS).flatMap(([id, label]) =>
      [`date-order:${id}`, `mixed-date-order:${id}`].map((key) => [key, label]),
    ),
  ),
  "delimiter:none": "Nichts: Es gibt nur eine Spalte",
  "delimiter:space": "Leerzeichen",
  "delimiter:tab": "Tabulatoren",
  "delimiter:comma": "Kommas",
  "delimiter:semicolon": "Semikolons",
  "delimiter:pipe": "Senkrechte Striche",
  encoding: "{id}",
  sheet: "{id}",
  "backslashes:text": "Sie gehören zum Text",
  "backslashes:escapes": "Es sind Escape-Zeichen",
  "table-start": "Zeile {id}",
  "header:names": "Die Spaltennamen",
  "header:data": "Daten",
  "header-continues:names": "Zu den Spaltennamen",
  "header-continues:data": "Daten",
  "column:(none)": "Keine davon",
  "decimal-mark:dot": "Der Punkt",
  "decimal-mark:comma": "Das Komma",
  "header-continues:skip": "Weglassen",
  ...Object.fromEntries(
    ["totals", "footer", "second-table", "repeated-header", "separator"].flatMap((code) => [
      [`${code}:skip`, "Weglassen"],
      [`${code}:keep`, "Als Datensätze behalten"],
    ]),
  ),
  "rows-in-cell:skip": "Weglassen",
  "rows-in-cell:keep": "Jeweils als einen Datensatz behalten",
  "rows-in-cell:split": "Jede Zeile als Datensatz lesen",
  "broken-cell:skip": "Weglassen",
  "broken-cell:join": "Mit ihrem Datensatz verbinden",
  "time-or-text:time": "Uhrzeiten",
  "time-or-text:text": "Text",
  "century:1900-1999": "Jahre von 1900 bis 1999",
  "debit-credit:debit-negative": "Soll (DR) ist negativ",
  "debit-credit:credit-negative": "Haben (CR) ist negativ",
  "debit-credit:unsigned": "Die Buchstaben sind kein Vorzeichen",
  "percentage:number": "Die Zahl vor dem Prozentzeichen",
  "percentage:fraction": "Ein Anteil von eins",
  "date-serial:1900": "Tage ab 1900, wie in den meisten Tabellen",
  "date-serial:1904": "Tage ab 1904, wie in Excel für Mac vor 2011",
  "date-serial:reject": "Es sind Fehler",
  "placeholder:missing": "Der Wert fehlt",
  "placeholder:reject": "Es sind Fehler",
  "number-or-text:number": "Zahlen",
  "number-or-text:text": "Text",
  "century:1900s": "Jahre von 1930 bis 2029",
  "century:2000s": "Jahre von 1969 bis 2068",
};

export const skipReasons = {
  preamble: "über der Tabelle",
  comment: "Kommentar",
  separator: "Trennlinie",
  header: "Teil der Kopfzeile",
  "repeated-header": "wiederholte Kopfzeile",
  totals: "Summen",
  footer: "unter der Tabelle",
  "second-table": "andere Tabelle",
  removed: "weggelassen",
};

export const repairs = {
  "kept-quote": "Ein loses Anführungszeichen blieb als Text erhalten",
  "trimmed-around-quotes": "Leerzeichen außerhalb der Anführungszeichen wurden entfernt",
  unescaped: "Ein Backslash wurde als Maskierung gelesen",
  "null-marker": "MySQL-Nullwert gelesen",
  "doubled-quotes": "Anführungszeichen in einer Zelle blieben als Text erhalten",
  "completed-quotes": "Ein fehlendes Anführungszeichen wurde ergänzt",
  "dropped-empty-cell": "Eine überzählige leere Zelle wurde entfernt",
  "padded-row": "Fehlende letzte Zellen wurden als leer gelesen",
  "joined-cells": "Text, der das Trennzeichen enthält, blieb in einer Zelle",
  "joined-number": "Eine Zahl, die das Trennzeichen enthält, blieb in einer Zelle",
  "joined-lines": "Text mit Zeilenumbruch blieb in einer Zelle",
  "respaced-delimiter": "Einem Trennzeichen fehlte das übliche Leerzeichen",
  "unwrapped-row": "Anführungszeichen um die ganze Zeile wurden entfernt",
};

/** Where only the English sentence has the particulars, it follows. */
export const errors = {
  empty: "Die Datei ist leer. Wählen Sie eine Datei mit Daten aus.",
  "not-csv":
    "Das ist keine CSV-Datei und keine Arbeitsmappe. Speichern Sie die Tabelle mit „Speichern unter“ als „CSV UTF-8“ oder „.xlsx“ und wählen Sie diese Datei aus.",
  encoding:
    "Die Zeichen der Datei lassen sich nicht lesen. Wählen Sie die Zeichenkodierung oder speichern Sie die Datei als „CSV UTF-8“.",
  archive:
    "Das Archiv oder die Arbeitsmappe ist beschädigt, mit einem Passwort geschützt oder enthält keine Tabelle. ({message})",
  limit: "Die Datei überschreitet eine Grenze. ({message})",
  unreadable:
    "Die Datei ließ sich nicht lesen. Vielleicht wurde sie geändert oder verschoben. Wählen Sie sie erneut aus.",
  invalid: "Die Datei enthält Fehler. Wählen Sie sie erneut aus, um sie zu prüfen.",
  unsupported: "Dieser Browser kann auf dieser Seite nichts zum Hochladen zwischenspeichern.",
  "storage-full": "Auf dem Gerät ist nicht genug Speicher frei.",
  removed: "Dieser Import wurde entfernt oder ist abgelaufen. Wählen Sie die Datei erneut aus.",
  destination: "Dieser Import wurde für eine andere Adresse begonnen.",
  source: "Wählen Sie die Datei erneut aus, um sie noch einmal hochzuladen.",
};
