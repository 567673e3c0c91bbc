//! Turns a pattern's text into tokens, and back.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token {
    /// A letter of Java's syntax, and how often it is repeated.
    Field(u8, u8),
    Literal(char),
    /// The brackets around an optional section.
    Open,
    Close,
}

/// Stand-ins for the `strptime` fields that Java has no letter for: `%W`, `%U` and `%w`.
pub const MONDAY_WEEK: u8 = 1;
pub const SUNDAY_WEEK: u8 = 2;
pub const ZERO_BASED_WEEKDAY: u8 = 3;
/// `%h` where `%H` or `%I` was meant.
pub const MISTYPED_HOUR: u8 = 4;

impl Token {
    /// The most digits of a field that is a number.
    pub fn get_max_digits(self) -> Option<usize> {
        match self {
            Self::Field(b'y' | b'u' | b'Y', count) => Some(if count == 2 { 2 } else { 4 }),
            Self::Field(b'M' | b'L', 1 | 2) => Some(2),
            Self::Field(
                b'd' | b'w' | b'H' | b'h' | b'K' | b'k' | MONDAY_WEEK | SUNDAY_WEEK | b'm' | b's',
                _,
            ) => Some(2),
            Self::Field(b'D', _) => Some(3),
            Self::Field(b'e' | ZERO_BASED_WEEKDAY, _) => Some(1),
            Self::Field(b'S', count) => Some(count.into()),
            _ => None,
        }
    }

    pub fn get_depth_change(self) -> i32 {
        i32::from(self == Self::Open) - i32::from(self == Self::Close)
    }
}

/// The directives that Python's `strptime` takes too, with the Java field that each stands for.
const DIRECTIVES: [(char, u8, u8); 23] = [
    ('Y', b'y', 4),
    ('y', b'y', 2),
    ('m', b'M', 2),
    ('b', b'M', 3),
    ('B', b'M', 4),
    ('d', b'd', 2),
    ('j', b'D', 3),
    ('a', b'E', 3),
    ('A', b'E', 4),
    ('G', b'Y', 4),
    ('V', b'w', 2),
    ('u', b'e', 1),
    ('W', MONDAY_WEEK, 2),
    ('U', SUNDAY_WEEK, 2),
    ('w', ZERO_BASED_WEEKDAY, 1),
    ('H', b'H', 2),
    ('I', b'h', 2),
    ('M', b'm', 2),
    ('S', b's', 2),
    ('f', b'S', 6),
    ('p', b'a', 1),
    ('z', b'X', 3),
    ('Z', b'z', 1),
];

/// C's other directives, as the C locale defines them.
const SHORTHANDS: [(char, &str); 13] = [
    ('F', "%Y-%m-%d"),
    ('D', "%m/%d/%y"),
    ('x', "%m/%d/%y"),
    ('T', "%H:%M:%S"),
    ('X', "%H:%M:%S"),
    ('R', "%H:%M"),
    ('r', "%I:%M:%S %p"),
    ('c', "%a %b %d %H:%M:%S %Y"),
    ('e', "%d"),
    ('h', "%b"),
    ('k', "%H"),
    ('l', "%I"),
    ('P', "%p"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Java,
    Strptime,
}

impl Syntax {
    pub fn detect(source: &str) -> Self {
        if source.contains('%') { Self::Strptime } else { Self::Java }
    }

    /// The error ends a sentence about the pattern.
    pub fn read(self, source: &str) -> Result<Vec<Token>, String> {
        match self {
            Self::Java => read_java(source),
            Self::Strptime => read_strptime(source),
        }
    }

    /// `None` if this syntax can't say it.
    pub fn write(self, tokens: &[Token]) -> Option<String> {
        let mut source = String::new();
        let mut is_quoting = false;
        for &token in tokens {
            let needs_quotes = matches!(token, Token::Literal('a'..='z' | 'A'..='Z' | '[' | ']'));
            if self == Self::Java && token != Token::Literal('\'') && needs_quotes != is_quoting {
                source.push('\'');
                is_quoting = needs_quotes;
            }
            match (self, token) {
                (Self::Java, Token::Literal('\'')) => source.push_str("''"),
                (Self::Strptime, Token::Literal('%')) => source.push_str("%%"),
                (_, Token::Literal(character)) => source.push(character),
                (Self::Java, Token::Field(letter, count)) => {
                    source.extend((0..count).map(|_| char::from(letter)))
                }
                (Self::Java, _) => source.push(if token == Token::Open { '[' } else { ']' }),
                (Self::Strptime, Token::Field(letter, count)) => {
                    source.extend(['%', get_directive(letter, count)?])
                }
                (Self::Strptime, _) => return None,
            }
        }
        source.extend(is_quoting.then_some('\''));
        // `Hmm` takes 930, but directives that touch need their full widths.
        let has_variable_width = |pair: &[Token]| {
            matches!(pair[0], Token::Field(_, 1)) && pair.iter().all(|token| token.get_max_digits().is_some())
        };
        (self == Self::Java || !tokens.windows(2).any(has_variable_width)).then_some(source)
    }
}

fn get_directive(letter: u8, count: u8) -> Option<char> {
    let (letter, count) = match (letter, count) {
        (b'y' | b'u', _) => (b'y', if count == 2 { 2 } else { 4 }),
        (b'M' | b'L', _) => (b'M', count.clamp(2, 4)),
        (b'E', _) => (b'E', count.clamp(3, 4)),
        (b'X' | b'x' | b'Z', _) => return Some('z'),
        (b'S', 7..) | (b'Y', 2) => return None,
        _ => return DIRECTIVES.iter().find(|known| known.1 == letter).map(|known| known.0),
    };
    DIRECTIVES.iter().find(|known| (known.1, known.2) == (letter, count)).map(|known| known.0)
}

fn read_java(source: &str) -> Result<Vec<Token>, String> {
    let mut tokens = Vec::new();
    let mut characters = source.chars().peekable();
    let (mut is_quoting, mut depth) = (false, 0);
    while let Some(character) = characters.next() {
        let token = match character {
            '\'' if characters.next_if_eq(&'\'').is_none() => {
                is_quoting = !is_quoting;
                continue;
            }
            _ if is_quoting => Token::Literal(character),
            '[' => Token::Open,
            ']' if depth == 0 => return Err("closes a bracket that it never opened".into()),
            ']' => Token::Close,
            'a'..='z' | 'A'..='Z' => {
                let repeats = std::iter::from_fn(|| characters.next_if_eq(&character)).count();
                Token::Field(character as u8, repeats as u8 + 1)
            }
            _ => Token::Literal(character),
        };
        depth += token.get_depth_change();
        tokens.push(token);
    }
    // As in Java, the end of the pattern closes open sections.
    tokens.extend((0..depth).map(|_| Token::Close));
    if is_quoting { Err("has a quote that is never closed".into()) } else { Ok(tokens) }
}

fn read_strptime(source: &str) -> Result<Vec<Token>, String> {
    let mut tokens = Vec::new();
    let mut characters = source.chars();
    while let Some(character) = characters.next() {
        if character != '%' {
            tokens.push(Token::Literal(character));
            continue;
        }
        // Flags choose the padding, or a colon in the offset. Either is read anyway.
        let name = characters.find(|flag| !"-_0#:".contains(*flag)).ok_or("ends with a lone %")?;
        if name == '%' {
            tokens.push(Token::Literal('%'));
        } else if let Some(&(_, letter, count)) = DIRECTIVES.iter().find(|known| known.0 == name) {
            tokens.push(Token::Field(letter, count));
        } else if name == 's' && tokens.last() == Some(&Token::Literal(':')) {
            // These three are typos for `%S`, `%H` and `%d`. They map to the Java typos that `lint` corrects.
            tokens.push(Token::Field(b'S', 2));
        } else if name == 'h' && characters.as_str().starts_with(':') {
            tokens.push(Token::Field(MISTYPED_HOUR, 2));
        } else if name == 'D' && (source.contains("%Y") || source.contains("%y")) {
            tokens.push(Token::Field(b'D', 2));
        } else {
            let shorthand = SHORTHANDS.iter().find(|known| known.0 == name);
            tokens.extend(read_strptime(
                shorthand.ok_or_else(|| format!("has %{name}, which can't be read"))?.1,
            )?);
        }
    }
    Ok(tokens)
}
