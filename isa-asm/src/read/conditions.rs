//! `.if` and its kin.

use super::{Kind, Outcome, Reader, directives::unopened};
use crate::source::{arguments::Arguments, lexer::token_len};

/// What an `.if` tests. Each `bool` is the answer that takes the branch.
#[derive(Clone, Copy)]
pub(crate) enum Test {
    Number(fn(i64) -> bool),
    Defined(bool),
    Blank(bool),
    SameText(bool),
    SameString(bool),
}

#[derive(Clone, Copy)]
pub(crate) enum Conditional {
    If(Test),
    ElseIf,
    Else,
    EndIf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// No branch has been taken so far.
    Waiting,
    /// One has, or none may be.
    Over,
}

/// An `.if` that is open.
pub(super) struct Condition<'a> {
    pub(super) at: &'a str,
    branch: Branch,
    has_else: bool,
}

impl<'a, E> Reader<'a, '_, E> {
    pub(super) fn is_skipping(&self) -> bool {
        self.conditions.last().is_some_and(|condition| condition.branch != Branch::Taken)
    }

    /// Takes a statement in a branch that is not taken.
    pub(super) fn skip(&mut self, statement: &'a str) -> Outcome<'a, E> {
        let (name, rest) = self.language.lexer.split_name(self.language.lexer.skip_labels(statement));
        let Some(Kind::Conditional(conditional)) = Kind::named(name, self.language.dialect) else { return Ok(()) };
        self.time += 1;
        self.conditional(conditional, name, Arguments::new(rest, self.language))
    }

    pub(super) fn conditional(
        &mut self,
        conditional: Conditional,
        name: &'a str,
        arguments: Arguments<'a, E>,
    ) -> Outcome<'a, E> {
        let is_skipping = self.is_skipping();
        let test = match (conditional, self.conditions.last_mut()) {
            (Conditional::If(test), _) => {
                self.conditions.push(Condition { at: name, branch: Branch::Over, has_else: false });
                (!is_skipping).then_some(test)
            }
            (_, None) => return Err(unopened(name, "`.if`")),
            (Conditional::EndIf, _) => {
                self.conditions.pop();
                return arguments.expect_end();
            }
            (_, Some(Condition { has_else: true, .. })) => {
                return Err(unopened(name, "`.if` that still lacks an `.else`"));
            }
            (Conditional::Else, Some(open)) => {
                open.branch = if open.branch == Branch::Waiting { Branch::Taken } else { Branch::Over };
                open.has_else = true;
                return arguments.expect_end();
            }
            (Conditional::ElseIf, Some(open)) => {
                let is_waiting = std::mem::replace(&mut open.branch, Branch::Over) == Branch::Waiting;
                is_waiting.then_some(Test::Number(|value| value != 0))
            }
        };
        // After a test that fails, no branch is taken: either might give errors that only follow from this one.
        let Some(test) = test else { return Ok(()) };
        let (holds, last) = (self.holds(test, arguments)?, self.conditions.len() - 1);
        self.conditions[last].branch = if holds { Branch::Taken } else { Branch::Waiting };
        Ok(())
    }

    fn holds(&mut self, test: Test, mut arguments: Arguments<'a, E>) -> Outcome<'a, E, bool> {
        let holds = match test {
            Test::Number(accepts) => accepts(self.number_now(&mut arguments)?),
            Test::Defined(wanted) => {
                let name = arguments.name()?;
                wanted == (self.program.symbols.is_defined(name) || self.program.constant(name).is_ok())
            }
            Test::Blank(wanted) => return Ok(wanted == arguments.rest().is_empty()),
            Test::SameText(wanted) => {
                let (text, mut len) = (arguments.rest().as_bytes(), 0);
                while text.get(len).is_some_and(|&byte| byte != b',') {
                    len += token_len(&text[len..]);
                }
                let first = arguments.take(len).trim_ascii_end();
                return arguments.expect_comma().map(|()| wanted == (first == arguments.rest()));
            }
            Test::SameString(wanted) => {
                let (mut first, mut second) = (Vec::new(), Vec::new());
                arguments.string(&mut first)?;
                arguments.expect_comma()?;
                arguments.string(&mut second)?;
                wanted == (first == second)
            }
        };
        arguments.expect_end().map(|()| holds)
    }
}
