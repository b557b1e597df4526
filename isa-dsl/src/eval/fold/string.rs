//! Operators on strings.

use crate::eval::fold::Folded;
use crate::eval::{Eval, Evaluator};
use crate::store::{Bounded, Op, Sym, Ty, Val};

impl Evaluator {
    /// Applies `!strconcat` to the values gathered since `start`, grouping to the right.
    pub fn join_strings(&mut self, start: usize) -> Eval<Val> {
        let (mut known, mut length, mut code) = (self.items.len(), 0, false);
        while known > start
            && let Some(part) = self.items[known - 1].as_sym()
        {
            known -= 1;
            length += self.store.strings.len_of(part);
            code |= self.items[known].is_code();
        }
        if self.items.len() - known > 1 {
            self.check_size(length)?;
            self.items[known] = Val::text(self.store.strings.concat(&self.items[known..]), code);
            self.items.truncate(known + 1);
        }
        let mut result = self.items[self.items.len() - 1];
        for index in (start..self.items.len() - 1).rev() {
            result = self.store.nodes.open(Op::StrConcat, Ty::STRING, [self.items[index], result, Val::UNSET], 0);
        }
        self.items.truncate(start);
        Ok(result)
    }

    /// The operators whose first operand is a string.
    pub fn fold_string(&mut self, op: Op, a: Val, b: Val, c: Val) -> Folded {
        let Some(subject) = a.as_sym() else { return Ok(None) };
        let text = self.store.text(subject);
        let length = text.len() as i64;
        let result = match (op, b.as_sym(), self.as_int(b), self.as_int(c)) {
            (Op::ToLower, ..) => self.string(&text.to_ascii_lowercase(), false)?,
            (Op::ToUpper, ..) => self.string(&text.to_ascii_uppercase(), false)?,
            (Op::Match, Some(pattern), ..) => {
                self.compile_regex(pattern)?;
                Val::bit(self.regexes[&pattern].is_match(self.store.text(subject)))
            }
            (Op::Substr, _, Some(start), Some(_)) | (Op::Find, Some(_), _, Some(start))
                if !(0..=length).contains(&start) =>
            {
                return Err(
                    self.fail(format!("position {start} is outside {}, which has {length} bytes", self.store.show(a)))
                );
            }
            (Op::Substr, _, Some(_), Some(count @ ..0)) => {
                return Err(self.fail(format_args!("`!substr` cannot take {count} bytes")));
            }
            (Op::Substr, _, Some(start), Some(count)) => match text
                .get(start as usize..start.saturating_add(count).min(length) as usize)
            {
                Some(part) => self.string(&String::from(part), a.is_code())?,
                None => return Err(self.fail(format!("`!substr` would split a character of {}", self.store.show(a)))),
            },
            (Op::Find, Some(needle), _, Some(start)) => {
                let found =
                    memchr::memmem::find(&text.as_bytes()[start as usize..], self.store.text(needle).as_bytes());
                self.int(found.map_or(-1, |offset| start + offset as i64))
            }
            _ => return Ok(None),
        };
        Ok(Some(result))
    }

    /// Puts `pattern` in [`Evaluator::regexes`].
    pub fn compile_regex(&mut self, pattern: Sym) -> Eval<()> {
        if !self.regexes.contains_key(&pattern) {
            match regex_lite::RegexBuilder::new(self.store.text(pattern)).dot_matches_new_line(true).build() {
                Ok(regex) => self.regexes.insert(pattern, regex),
                Err(error) => {
                    return Err(self.fail(format!(
                        "{} is not a regular expression: {error}",
                        self.store.show(Val::string(pattern))
                    )));
                }
            };
        }
        Ok(())
    }

    pub fn fold_subst(&mut self, target: Val, replacement: Val, value: Val) -> Folded {
        let nodes = &self.store.nodes;
        let op = nodes.op(value);
        if nodes.op(target) != op || nodes.op(replacement) != op {
            return Ok(None);
        }
        match op {
            Op::Def => Ok(Some(if value == target { replacement } else { value })),
            Op::Var => Ok(Some(if nodes.get(value).a == nodes.get(target).a { replacement } else { value })),
            Op::String if target.sym() == Sym::EMPTY => Err(self.fail("`!subst` cannot replace the empty string")),
            Op::String => {
                let [target, replacement, value] = [target, replacement, value].map(Val::sym);
                let count = self.store.text(value).matches(self.store.text(target)).count();
                if count == 0 {
                    return Ok(Some(Val::string(value)));
                }
                self.check_size(count.saturating_mul(self.store.strings.len_of(replacement)))?;
                let text = self.store.text(value).replace(self.store.text(target), self.store.text(replacement));
                self.string(&text, false).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub fn fold_interleave(&mut self, list: Val, separator: Val) -> Folded {
        let (Some(items), Some(separator)) = (self.items_of(list, Op::List), separator.as_sym()) else {
            return Ok(None);
        };
        if list.is_open() {
            return Ok(None);
        }
        let (mut text, mut code) = (String::new(), false);
        for index in items.clone() {
            let item = self.store.nodes.item(index);
            if index != items.start {
                text.push_str(self.store.text(separator));
                code |= item.is_code();
            }
            match (item.as_sym(), self.as_int(item)) {
                (Some(string), _) => text.push_str(self.store.text(string)),
                (_, Some(n)) => text.push_str(itoa::Buffer::new().format(n)),
                _ => return Ok(None),
            }
            self.check_size(text.len())?;
        }
        self.string(&text, code).map(Some)
    }

    pub fn fold_repr(&mut self, value: Val) -> Folded {
        if value.is_open() {
            return Ok(None);
        }
        let mut text = String::new();
        let out = &mut Bounded { text: &mut text, room: self.limits.value_size };
        let written = match value.as_def() {
            Some(def) => self.store.write_def(out, def),
            None => self.store.write_value(out, value),
        };
        if written.is_err() {
            self.check_size(usize::MAX)?;
        }
        self.string(&text, false).map(Some)
    }
}
