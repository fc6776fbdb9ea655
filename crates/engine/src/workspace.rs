//! The program in memory at a machine's prompt, which is kept on its disk under a name that the machine cannot see.
//!
//! | Started with | Kept as | Next time |
//! | --- | --- | --- |
//! | nothing | `prompt.MACHINE` | it is in memory again |
//! | a program | `edited-N.MACHINE`, if it was changed | it is a file that can be given as an input |

use typein_machine::{Body, Disk, Error, Line, Machine, Model, Program, Result, Setup, Unit};

#[derive(Clone)]
pub(crate) struct Workspace {
    file: String,
    /// The program that was given, as it lists.
    given: Option<Vec<Line>>,
}

impl Workspace {
    /// Boots a machine at its prompt. A kept program that cannot be loaded stops that, as it would be written over.
    pub fn boot(
        model: &dyn Model,
        program: &Program,
        setup: &Setup,
        disk: &mut Disk,
    ) -> Result<(Box<dyn Machine>, Self)> {
        let id = model.spec().id;
        if !program.units.is_empty() {
            let machine = model.boot(program, setup, disk)?;
            let free =
                (1..).map(|number| format!("edited-{number}.{id}")).find(|name| disk.read(name).is_none());
            let given = machine.program().map(|file| listed(model, file)).unwrap_or_default();
            return Ok((machine, Self { file: free.unwrap_or_default(), given: Some(given) }));
        }
        let file = format!("prompt.{id}");
        let machine = match disk.read(&file).map(|kept| Unit::from(Body::Basic(kept.into()))) {
            None => model.boot(program, setup, disk)?,
            Some(kept) => model.boot(&kept.into(), setup, disk).map_err(|cause| {
                Error::refused(format!("{file} in the disk folder cannot be loaded: {cause}"))
            })?,
        };
        Ok((machine, Self { file, given: None }))
    }

    pub fn keep(&self, model: &dyn Model, machine: &dyn Machine, disk: &mut Disk) {
        let is_new =
            |file: &Vec<u8>| self.given.as_ref().is_none_or(|given| *given != listed(model, file.clone()));
        match machine.program().filter(is_new) {
            // It has the room of an empty disk.
            Some(file) => _ = disk.write(&self.file, &file),
            None => _ = disk.remove(&self.file),
        }
    }
}

fn listed(model: &dyn Model, file: Vec<u8>) -> Vec<Line> {
    model.list(&Body::Basic(file).into())
}
