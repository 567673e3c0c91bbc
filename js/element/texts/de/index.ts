/** German: the element's own texts, and a sentence for each of the engine's codes. */

import type { Text, TextKey, Texts } from "../translator.ts";
import {
  causes,
  choices,
  errors as engineErrors,
  issues,
  questions,
  repairs,
  skipReasons,
} from "./engine.ts";

const ui: Record<TextKey, Text> = {
  control: "CSV-Datei",
  drop: "CSV-Datei oder Excel-Arbeitsmappe hier ablegen",
  dropHint: "Sie wird auf Ihrem Gerät geprüft, bevor etwas gesendet wird.",
  choose: "Datei auswählen",
  paste: "Zellen einfügen",
  pasteLabel: "Kopieren Sie die Zellen samt Kopfzeile aus Ihrer Tabelle und fügen Sie sie hier ein",
  pasteCheck: "Diese Zeilen prüfen",
  pastedName: "eingefügt",
  oneFile: "Hier kann nur eine Datei geprüft werden. Legen Sie die Dateien einzeln ab.",
  expected: { one: "{count} erwartete Spalte", other: "{count} erwartete Spalten" },
  required: "Pflicht",
  template: "Vorlage herunterladen",
  workbookTemplate: "Excel-Vorlage",
  templateName: "vorlage",

  files: { one: "{count} Datei", other: "{count} Dateien" },
  rows: { one: "{count} Zeile", other: "{count} Zeilen" },
  timeLeft: "noch {time}",
  more: "{count} weitere",
  fewer: "Weniger",
  quoted: "„{text}“",
  cancel: "Abbrechen",
  replace: "Ersetzen",
  removeFile: "Datei entfernen",
  undo: "Rückgängig",
  undone: "Die letzte Änderung wurde rückgängig gemacht.",

  missing: "Wählen Sie eine Datei aus.",
  checking: "Datei wird geprüft",
  rechecking: "Änderung wird geprüft",
  checked: "Geprüft",
  failed: "Die Datei konnte nicht geprüft werden",
  noRoomForFile:
    "Der Browser hat keinen Platz für eine so große Datei. Schließen Sie andere Tabs, verwenden Sie ein Fenster, das nicht privat ist, oder teilen Sie die Datei auf.",
  rowTooLong:
    "Eine Zeile ist länger als {maximum} Bytes. Prüfen Sie, ob es eine CSV-Datei ist und ihre Zeilen mit einem Zeilenumbruch enden.",
  lineTooLong:
    "Der Datensatz in Zeile {line} ist länger als {maximum} Bytes. Prüfen Sie, ob seine Anführungszeichen geschlossen sind und die Zeilen mit einem Zeilenumbruch enden.",
  tooManyColumns:
    "Die Datei hat mehr als {maximum} Spalten. Prüfen Sie, ob ihre Zeilen mit einem Zeilenumbruch enden.",
  tooManyMembers: "Das Archiv enthält mehr als {maximum} Dateien. Teilen Sie es auf.",
  tooMuchText:
    "Die Arbeitsmappe enthält zu viel Text. Teilen Sie sie auf oder speichern Sie das Blatt als CSV.",
  expandsTooMuch:
    "Die Datei ist entpackt mehr als {maximum}-mal so groß. Wenn Sie ihr vertrauen, entpacken Sie sie zuerst oder speichern Sie das Blatt als CSV.",
  needsMatching: "Bitte bestätigen Sie die Spalten",
  needsAnswers: { one: "Eine Frage ist offen", other: "{count} Fragen sind offen" },
  needsOtherFile: "Die Datei kann so nicht importiert werden",
  needsFixes: {
    one: "{count} von {records} Zeilen hat Fehler",
    other: "{count} von {records} Zeilen haben Fehler",
  },
  needsFixesOrConsent: {
    one: "{count} von {records} Zeilen muss korrigiert oder ausgelassen werden",
    other: "{count} von {records} Zeilen müssen korrigiert oder ausgelassen werden",
  },
  needsUpload: "Laden Sie zuerst die Zeilen hoch.",
  needsSave: "Speichern oder verwerfen Sie den Text im Eingabefeld.",
  checkAgain: "Erneut versuchen",
  noRows: "Die Datei enthält keine Zeilen zum Importieren",
  ready: { one: "{count} Zeile ist bereit", other: "{count} Zeilen sind bereit" },
  readyWithout: {
    one: "{count} Zeile ist bereit, {rejected} ausgelassen",
    other: "{count} Zeilen sind bereit, {rejected} ausgelassen",
  },
  repairs: "{count} repariert",
  staysText: "Ohne Antwort bleibt die Spalte Text, so wie sie in der Datei steht.",
  warnings: { one: "{count} Hinweis", other: "{count} Hinweise" },

  comma: "Durch Kommas getrennt",
  semicolon: "Durch Semikolons getrennt",
  tab: "Durch Tabulatoren getrennt",
  pipe: "Durch senkrechte Striche getrennt",
  otherDelimiter: "Durch „{delimiter}“ getrennt",
  headerOn: { one: "Kopfzeile in Zeile {lines}", other: "Kopfzeilen in den Zeilen {lines}" },
  noHeader: "Keine Kopfzeile",
  changeReading: "Format ändern",
  file: "Datei",
  delimiter: "Trennzeichen",
  sheet: "Tabellenblatt",
  sheetFact: "Tabellenblatt „{name}“",
  hiddenSheet: "{name} (ausgeblendet)",
  encoding: "Zeichenkodierung",
  pick: "Bitte wählen …",
  pickHeader: "Welche Zeile enthält die Spaltennamen?",

  matchColumns: "Spalten zuordnen",
  matchHeading: "Welche Spalte der Datei enthält was?",
  noColumn: "Nicht in der Datei",
  suggested: "Vorschlag",
  lacksColumns:
    "Die Datei hat zu wenige Spalten. Für {names} ist keine übrig: Ergänzen Sie, was fehlt, und wählen Sie die Datei erneut aus.",
  spareColumns: {
    one: "Die Spalte {names} wird nicht erwartet und daher ausgelassen.",
    other: "Die Spalten {names} werden nicht erwartet und daher ausgelassen.",
  },
  chosenTwice: "Eine Spalte kann nur einmal zugeordnet werden, aber {names} ist mehrfach gewählt.",
  forbiddenColumns:
    "Die Datei darf nur die erwarteten Spalten haben. Entfernen Sie {names} und wählen Sie sie erneut aus.",
  confirmColumns: "Spalten bestätigen",
  moreColumns: { one: "{count} weitere Spalte anzeigen", other: "{count} weitere Spalten anzeigen" },
  recalled: "Spalten wie beim letzten Mal zugeordnet",

  showRows: "Zeilen anzeigen",
  hideRows: "Zeilen ausblenden",
  listingRows: "Zeilen werden aufgelistet",
  noRoom:
    "Der Browser hat keinen Platz, um die Zeilen anzuzeigen. Laden Sie die fehlerhaften herunter und korrigieren Sie sie in der Datei.",
  onlyFindings: "Bei einer so großen Datei werden nur fehlerhafte und reparierte Zeilen angezeigt.",
  grid: "Zeilen der Datei",
  keys: "Pfeiltasten bewegen die Auswahl. Eingabe bearbeitet, F8 springt zum nächsten Fehler, Umschalt+Entf entfernt die Zeile.",
  filters: "Angezeigte Zeilen",
  all: "Alle",
  errors: "Fehler",
  repaired: "Repariert",
  causes: "Fehler nach Ursache",
  nextError: "Nächster Fehler",
  line: "Zeile",
  reason: "Grund",
  rejectedRow: "fehlerhaft",
  repairedRow: "repariert",
  removedRow: "entfernt",

  cellLabel: "{column} in Zeile {line}",
  lineLabel: "Text von Zeile {line}",
  rowFine: "Zeile {line} hat keine Fehler.",
  moreInRow: {
    one: "Ein weiterer Fehler in dieser Zeile.",
    other: "{count} weitere Fehler in dieser Zeile.",
  },
  readAs: "Lesen als",
  save: "Speichern",
  saveAll: "Jedes „{value}“ ersetzen",
  fillAll: "Alle leeren Zellen füllen",
  editLine: "Zeile bearbeiten",
  editCell: "Zelle bearbeiten",
  removeRow: "Zeile entfernen",
  removedLine: "Zeile {line} wurde entfernt.",
  removedRows: { one: "{count} Zeile entfernt", other: "{count} Zeilen entfernt" },
  skippedLines: { one: "{count} Zeile übersprungen", other: "{count} Zeilen übersprungen" },
  restoreRow: "Wiederherstellen",
  lineNumber: "Zeile {line}",
  suspendedEdits: {
    one: "{count} Ihrer Änderungen passt nicht zu diesem Format oder diesen Spalten. Sie gilt wieder, wenn Sie diese zurückstellen.",
    other:
      "{count} Ihrer Änderungen passen nicht zu diesem Format oder diesen Spalten. Sie gelten wieder, wenn Sie diese zurückstellen.",
  },
  editsKept: "Ihre Änderungen bleiben erhalten, wenn Sie die Datei erneut auswählen.",
  previousEdits: {
    one: "Sie haben {count} Änderung an einer früheren Datei dieses Namens gemacht.",
    other: "Sie haben {count} Änderungen an einer früheren Datei dieses Namens gemacht.",
  },
  applyEdits: "Auf diese Datei anwenden",
  migratedEdits: {
    one: "{count} frühere Änderung wurde übernommen.",
    other: "{count} frühere Änderungen wurden übernommen.",
  },
  droppedEdits: {
    one: "{count} frühere Änderung wurde nicht übernommen, weil ihre Zeile jetzt anders ist (vorher Zeile {lines}).",
    other:
      "{count} frühere Änderungen wurden nicht übernommen, weil ihre Zeilen jetzt anders sind (vorher Zeilen {lines}).",
  },
  repairedLine: "Zeile {line} wurde repariert: {repair}.",
  before: "Vorher",
  after: "Nachher",
  refuseRepair: "Reparatur ablehnen",
  allowRepair: "Reparatur zulassen",

  fixOrRemove: {
    one: "Korrigieren oder entfernen Sie diese Zeile, um fortzufahren.",
    other: "Korrigieren oder entfernen Sie diese Zeilen, um fortzufahren.",
  },
  leaveOut: {
    one: "{count} fehlerhafte Zeile auslassen und den Rest ({accepted}) importieren",
    other: "{count} fehlerhafte Zeilen auslassen und den Rest ({accepted}) importieren",
  },
  downloadRejected: { one: "Fehlerhafte Zeile herunterladen", other: "Fehlerhafte Zeilen herunterladen" },
  longCellReason:
    "Eine Zelle ist zu lang für eine Arbeitsmappe und zeigt #WERT!. Geben Sie einen kürzeren Text ein, oder korrigieren Sie die Originaldatei.",
  rejectedName: "{name}-abgelehnt",

  upload: { one: "{count} Zeile hochladen", other: "{count} Zeilen hochladen" },
  staging: "Hochladen wird vorbereitet …",
  uploading: "Hochladen",
  sending: "{sent} von {count} Zeilen gesendet",
  waiting: "ein anderer Tab sendet sie gerade",
  retrying: "neuer Versuch in {time}",
  noResponse: "seit {time} keine Antwort vom Server",
  retryAfter: "Der Server bittet um {time} Wartezeit, bis {date}.",
  serverStatus: "Der Server antwortete mit Status {status}.",
  serverStatusMessage: "Der Server antwortete mit Status {status}: {message}",
  serverMessage: "Der Server antwortete: {message}",
  serverTimeout: "Der Server hat nicht rechtzeitig geantwortet.",
  serverUnreachable: "Der Server war nicht erreichbar.",
  stopNow: "Sofort anhalten",
  pause: "Anhalten",
  pausing: "wird angehalten",
  paused: "Nach {sent} von {count} Zeilen angehalten.",
  resume: "Fortsetzen",
  discard: "Verwerfen",
  unfinished: "Das Hochladen von {name} wurde nach {sent} von {count} Zeilen unterbrochen.",
  running: "{name} wird in einem anderen Tab hochgeladen: {sent} von {count} Zeilen gesendet.",
  finishedWithRefused: "{name}: {sent} von {count} Zeilen wurden angenommen.",
  lastActive: "Zuletzt aktiv: {date}",
  superseded:
    "Danach wurde {name} hochgeladen ({date}). Diese älteren Zeilen könnten die neueren überschreiben.",
  otherQuery:
    "Es begann unter einer Adresse mit anderen Parametern. Fahren Sie nur fort, wenn das Ziel dasselbe ist.",
  resumeAnyway: "Trotzdem fortsetzen",
  dismiss: "Ausblenden",
  allRefused: "Der Server hat alle Zeilen abgelehnt. Es wurde nichts importiert.",
  refusedRows: "Abgelehnte Zeilen",
  refusedName: "{name}-vom-server-abgelehnt",
  partlyElsewhere:
    "{sent} dieser {count} Zeilen gingen an eine andere Adresse. Hierher wurde nichts gesendet.",
  uploaded: { one: "{count} Zeile wurde hochgeladen.", other: "{count} Zeilen wurden hochgeladen." },
  refused: {
    one: "Der Server hat {count} Zeile abgelehnt.",
    other: "Der Server hat {count} Zeilen abgelehnt.",
  },
  downloadRefused: "Abgelehnte Zeilen herunterladen",
  retryRefused: "Erneut versuchen",
  repeated: "Diese Zeilen wurden bereits hochgeladen. Es wurde nichts gesendet.",
  uploadAgain: "Erneut hochladen",
  elsewhere:
    "Diese Zeilen wurden schon hochgeladen, aber an eine andere Adresse. Hierher wurde nichts gesendet.",
  uploadHere: "Auch hierher hochladen",
  outdated:
    "Eine letzte Prüfung ergab etwas anderes, daher wurde nichts gesendet. Sehen Sie sich die Zeilen erneut an.",
  another: "Neu beginnen",
};

const types = {
  string: "Text",
  any: "Text",
  number: "Zahl",
  integer: "ganze Zahl",
  boolean: "ja oder nein",
  date: "Datum",
  time: "Uhrzeit",
  datetime: "Datum und Uhrzeit",
  year: "Jahr",
  yearmonth: "Jahr und Monat",
  duration: "Dauer",
  list: "Liste",
  object: "JSON-Objekt",
  array: "JSON-Array",
  geopoint: "Längengrad, Breitengrad",
  email: "E-Mail-Adresse",
  uri: "Webadresse",
  phone: "Telefonnummer",
  country: "Land",
};

/** The messages of these codes are for developers or in English, so they are not quoted. */
const errors = {
  ...engineErrors,
  internal:
    "Auf dieser Seite ist etwas schiefgegangen. Prüfen Sie Ihre Verbindung und versuchen Sie es erneut. Wenn es wieder passiert, wenden Sie sich an die Betreiber der Seite.",
  options:
    "Die Importeinstellungen dieser Seite funktionieren mit dieser Datei nicht. Wenden Sie sich an die Betreiber der Seite.",
  schema:
    "Die Liste der erwarteten Spalten ließ sich nicht laden. Versuchen Sie es später erneut oder wenden Sie sich an die Betreiber der Seite.",
  decrypt:
    "Die Datei ist verschlüsselt, und diese Seite kann sie nicht entschlüsseln. Wählen Sie eine unverschlüsselte Kopie aus.",
  storage:
    "Der Speicher des Browsers ist nicht verfügbar. Erlauben Sie dieser Seite, Daten zu speichern, und laden Sie sie neu.",
  refused: "Das Hochladen wurde nicht angenommen. {reason}",
  "no-verdict":
    "Der Server hat den Empfang nicht bestätigt. Melden Sie sich gegebenenfalls neu an und setzen Sie dann fort. {reason}",
  unavailable: "Das Hochladen wurde unterbrochen. Setzen Sie es später fort. {reason}",
};

export const de: Texts = {
  locale: "de",
  ui,
  types,
  issues,
  questions,
  choices,
  causes,
  repairs,
  skipReasons,
  errors,
};
