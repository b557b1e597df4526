//! Prints the C header for the file that the argument names.

use std::{env, process::ExitCode};

use isa_dsl::Loader;

fn main() -> ExitCode {
    let Some(path) = env::args_os().nth(1) else {
        eprintln!("usage: records-backend FILE.td");
        return ExitCode::from(2);
    };
    match Loader::new().load(path).and_then(|records| Ok(records_backend::header(&records)?)) {
        Ok(header) => print!("{header}"),
        Err(errors) => {
            eprintln!("{errors}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
