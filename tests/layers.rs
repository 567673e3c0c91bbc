//! Reads the sources in `src/`, and checks that imports between top-level modules point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A module may import those of its own layer and of the layers before it.
const LAYERS: [&[&str]; 9] = [
    &["core"],
    &["values"],
    &["schema", "options"],
    &["source"],
    &["table"],
    &["infer", "validate"],
    &["sink"],
    &["job"],
    &["bindings"],
];

/// For each top-level module, the modules that it imports, each with a file that does so.
type ImportGraph = BTreeMap<String, BTreeMap<String, PathBuf>>;

/// Splits `code` into identifiers and single punctuation characters, without line comments and inline test modules.
fn tokenize(code: &str) -> Vec<&str> {
    let is_identifier = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens = Vec::new();
    let code = code.split("\n#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next() {
            let length = rest.find(|it| !is_identifier(it)).unwrap_or(rest.len()).max(first.len_utf8());
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// The names that `code` takes from the crate root. `depth` is the number of `super` that lead there.
fn find_root_imports(code: &str, depth: usize) -> BTreeSet<&str> {
    let tokens = tokenize(code);
    let super_path = ["super", ":", ":"].repeat(depth);
    let mut names = BTreeSet::new();
    for start in 0..tokens.len() {
        let path = &tokens[start..];
        match path.strip_prefix(&["crate", ":", ":"]).or_else(|| path.strip_prefix(&super_path[..])) {
            Some(["{", group @ ..]) => {
                let mut level = 1;
                let mut previous = ",";
                for &token in group {
                    level += i32::from(token == "{") - i32::from(token == "}");
                    if level == 0 {
                        break;
                    }
                    names.extend((level == 1 && previous == ",").then_some(token).filter(|&it| it != "}"));
                    previous = token;
                }
            }
            Some([name, ..]) => _ = names.insert(*name),
            _ => {}
        }
    }
    names
}

/// Unit tests are left out, since they may drive a layer through a later one.
fn collect_source_files(path: PathBuf, files: &mut Vec<PathBuf>) {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        return;
    }
    match fs::read_dir(&path) {
        Ok(entries) => entries.for_each(|entry| collect_source_files(entry.unwrap().path(), files)),
        Err(_) => files.extend(path.extension().is_some_and(|it| it == "rs").then_some(path)),
    }
}

fn read_import_graph() -> ImportGraph {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut files, mut graph) = (Vec::new(), ImportGraph::new());
    collect_source_files(root.clone(), &mut files);
    for file in files.iter().filter(|file| **file != root.join("lib.rs")) {
        let relative = file.strip_prefix(&root).unwrap().with_extension("");
        let module = relative.iter().next().unwrap().to_str().unwrap();
        let depth = relative.iter().filter(|&part| part != "mod").count();
        let code = fs::read_to_string(file).unwrap().replace("\r\n", "\n");
        let imports = find_root_imports(&code, depth).into_iter().filter(|&name| name != module);
        graph
            .entry(module.to_owned())
            .or_default()
            .extend(imports.map(|name| (name.to_owned(), file.clone())));
    }
    graph
}

/// The modules that are part of a cycle, or that import one that is.
fn find_cyclic_modules(graph: &ImportGraph) -> Vec<&str> {
    let mut remaining: Vec<_> = graph.keys().map(String::as_str).collect();
    while let Some(leaf) =
        remaining.iter().position(|&module| graph[module].keys().all(|it| !remaining.contains(&it.as_str())))
    {
        remaining.remove(leaf);
    }
    remaining
}

#[test]
fn no_module_imports_a_later_layer() {
    let graph = read_import_graph();
    let modules: BTreeSet<_> = graph.keys().map(String::as_str).collect();
    assert_eq!(modules, LAYERS.concat().into_iter().collect(), "LAYERS must list every top-level module");
    // A re-export from the crate root has no layer, and would hide the module that it comes from.
    let get_layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name)).unwrap_or(usize::MAX);
    let mut violations = Vec::new();
    for (module, imports) in &graph {
        let later = imports.iter().filter(|(name, _)| get_layer(name) > get_layer(module));
        violations.extend(later.map(|(name, file)| format!("{} imports crate::{name}", file.display())));
    }
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn top_level_modules_have_no_import_cycle() {
    let graph = read_import_graph();
    assert_eq!(find_cyclic_modules(&graph), [""; 0], "{graph:#?}");
}

#[test]
fn every_form_of_import_is_found() {
    let cases: [(&str, &[&str]); 6] = [
        ("use crate::sink::Head;", &["sink"]),
        ("pub use crate::{\n    job::{Job, run},\n    sink,\n};", &["job", "sink"]),
        ("fn f() { crate::job::run(crate::table::X) }", &["job", "table"]),
        ("use super::super::sink::Head;\nuse super::sibling;", &["sink"]),
        ("/// See `crate::job`.\npub(crate) fn f() {}", &[]),
        ("fn f() {}\n#[cfg(test)]\nmod tests {\n    use crate::job;\n}", &[]),
    ];
    for (code, expected) in cases {
        assert_eq!(Vec::from_iter(find_root_imports(code, 2)), expected, "{code}");
    }
}

#[test]
fn a_cycle_of_three_modules_is_found() {
    let create_entry = |(module, import): (&str, &str)| {
        (module.to_owned(), BTreeMap::from([(import.to_owned(), PathBuf::new())]))
    };
    let graph = ImportGraph::from([("a", "b"), ("b", "c"), ("c", "a"), ("d", "std")].map(create_entry));
    assert_eq!(find_cyclic_modules(&graph), ["a", "b", "c"]);
}
