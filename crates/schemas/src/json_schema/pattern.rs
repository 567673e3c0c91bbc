//! Rewrites an ECMAScript regular expression, which may match a part of the value, as the constraint `pattern`, which
//! must match all of it and has Unicode classes.

const ANY_TEXT: &str = r"[\s\S]*";
const WHITE_SPACE: &str = r"\t-\r \u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF";

/// `None` for syntax that the constraint lacks or reads differently. `source` may start with `(?i)`.
pub fn translate_pattern(source: &str) -> Option<String> {
    let (flags, source) = source.strip_prefix("(?i)").map_or(("", source), |rest| ("(?i)", rest));
    let (has_start, mut rest) = source.strip_prefix('^').map_or((false, source), |rest| (true, rest));
    let mut body = String::new();
    let (mut has_end, mut has_alternatives, mut is_in_class, mut depth) = (false, false, false, 0usize);
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        match character {
            '\\' => {
                rest = translate_escape(rest, is_in_class, &mut body)?;
                continue;
            }
            '[' if is_in_class => body.push('\\'),
            ']' if is_in_class => is_in_class = false,
            _ if is_in_class => {}
            '[' if rest.starts_with(']') || rest.starts_with("^]") => return None,
            '[' if let Some(after) = rest.strip_prefix(r"\s\S]") => {
                body.push_str(r"[\s\S]");
                rest = after;
                continue;
            }
            '[' => is_in_class = true,
            '$' if rest.is_empty() => {
                has_end = true;
                continue;
            }
            '^' | '$' => return None,
            '{' if rest.starts_with(',') => return None,
            '(' if rest.starts_with('?')
                && !["?:", "?=", "?!"].iter().any(|start| rest.starts_with(start)) =>
            {
                // A named group is supported, but look-behind and flags are not.
                rest.strip_prefix("?<").filter(|name| !name.starts_with(['=', '!']))?;
                depth += 1;
            }
            '(' => depth += 1,
            ')' => depth = depth.checked_sub(1)?,
            '|' => has_alternatives |= depth == 0,
            _ => {}
        }
        body.push(character);
    }
    if has_alternatives {
        if has_start || has_end {
            return None;
        }
        body = format!("(?:{body})");
    }
    let get_padding = |is_anchored| if is_anchored { "" } else { ANY_TEXT };
    Some(format!("{flags}{}{body}{}", get_padding(has_start), get_padding(has_end)))
}

/// `source` starts after a backslash. Returns what follows the escape.
fn translate_escape<'a>(source: &'a str, is_in_class: bool, body: &mut String) -> Option<&'a str> {
    let letter = source.chars().next()?;
    let rest = &source[letter.len_utf8()..];
    let members = match letter {
        'd' | 'D' => "0-9",
        'w' | 'W' => "A-Za-z0-9_",
        's' | 'S' => WHITE_SPACE,
        // Surrogates are no characters, and the names of scripts are written differently.
        'u' if rest.starts_with(['d', 'D']) => return None,
        'p' | 'P' if !rest.starts_with('{') || rest.split('}').next()?.contains('=') => return None,
        _ if letter.is_alphanumeric() && !"nrtfvxupP".contains(letter) => return None,
        _ => {
            body.extend(['\\', letter]);
            return Some(rest);
        }
    };
    match (is_in_class, letter.is_ascii_uppercase()) {
        (true, true) => return None,
        (true, false) => {
            // Beside a class escape, a hyphen is a literal.
            if body.ends_with('-') && !body.ends_with(r"\-") {
                body.insert(body.len() - 1, '\\');
            }
            body.push_str(members);
            body.push_str(if rest.starts_with('-') { "\\" } else { "" });
        }
        (false, is_negated) => body.extend(["[", if is_negated { "^" } else { "" }, members, "]"]),
    }
    Some(rest)
}
