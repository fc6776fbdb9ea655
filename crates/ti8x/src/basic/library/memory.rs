//! Looking after memory: the archive, emptying and creating lists, and the link port, which has nothing on it.

use crate::basic::context::Context;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::value::Value;
use crate::basic::variable::Variable;
use crate::basic::word::{Word, command};

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    command(0xBB68, "Archive ", "&variable", 100_000, archive,
        "Moves a variable out of reach, to the archive."),
    command(0xBB69, "UnArchive ", "&variable", 20_000, unarchive, "Brings a variable back from the archive."),
    command(0xBB4A, "SetUpEditor ", "[&list,…]", 10_000, set_up_lists,
        "Unarchives lists, and creates those that do not exist; L₁ to L₆ if none is given."),
    command(0xFA, "ClrList ", "&list[,…]", 2000,
        |cx, a| a.iter().try_for_each(|list| cx.resize(list.list_name()?, &Value::whole(0))),
        "Empties lists."),
    command(0xBB52, "ClrAllLists", "", 5000, clear_lists, "Empties every list in RAM."),
    command(0xBBCE, "GarbageCollect", "", 1_000_000, |_, _| Ok(()),
        "Tidies the archive, which takes a moment."),
    command(0xBB53, "GetCalc(", "&variable[,port]", 200_000, |_, _| Ok(()),
        "Fetches a variable from a linked calculator. With none linked, it keeps its value."),
    command(0xE7, "Send(", "&variable", 200_000, |_, _| Ok(()),
        "Sends a variable to a linked device. With none linked, nothing happens."),
    command(0xE8, "Get(", "&variable", 200_000, |_, _| Ok(()),
        "Fetches a variable from a linked device. With none linked, it keeps its value."),
];

/// The variable, unless it is a picture or database, which can be used wherever they are.
fn movable(argument: &Value) -> Result<Option<Variable>> {
    match argument.name()? {
        Variable::Picture(_) | Variable::Database(_) | Variable::Image(_) => Ok(None),
        Variable::R | Variable::T | Variable::X | Variable::Y | Variable::THETA | Variable::TERM_NUMBER => {
            Err(Error::Variable)
        }
        variable @ (Variable::Number(_) | Variable::List(_) | Variable::Matrix(_) | Variable::Text(_)) => {
            Ok(Some(variable))
        }
        _ => Err(Error::Variable),
    }
}

fn archive(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    movable(&arguments[0])?.map_or(Ok(()), |variable| cx.os.memory.archive(variable))
}

fn unarchive(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let Ok(Some(variable)) = movable(&arguments[0]) else { return Ok(()) };
    ensure(cx.os.memory.unarchive(variable)? || matches!(variable, Variable::Number(_)), Error::Undefined)
}

fn set_up_lists(cx: &mut Context<'_>, names: &[Value]) -> Result<()> {
    let mut lists = names.iter().map(Value::list_name).collect::<Result<Vec<_>>>()?;
    if lists.is_empty() {
        lists.extend(Variable::numbered_lists());
    }
    for list in lists {
        if !cx.os.memory.unarchive(list)? {
            cx.resize(list, &Value::whole(0))?;
        }
    }
    Ok(())
}

fn clear_lists(cx: &mut Context<'_>, _: &[Value]) -> Result<()> {
    let in_ram = cx.os.memory.variables().filter(|found| matches!(found, (Variable::List(_), _, false)));
    let lists: Vec<_> = in_ram.map(|found| found.0).collect();
    lists.into_iter().try_for_each(|list| cx.resize(list, &Value::whole(0)))
}
