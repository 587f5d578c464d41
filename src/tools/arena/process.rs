//! A child process that cannot outlive this one.

use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::engine_spec::EngineSpec;

pub struct Process {
    pub child: Child,
    /// Leads the child's process group, and kills all of it when its own stdin closes. The system closes that pipe
    /// however the match ends, even by SIGKILL; and in a group of their own, engines do not see the terminal's Ctrl-C.
    keeper: Option<Child>,
}

impl Process {
    /// All three of its streams are pipes.
    pub fn spawn(spec: &EngineSpec) -> io::Result<Process> {
        let (name, arguments) = spec.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut program = PathBuf::from(name);
        // Platforms differ on whether a relative path is found before or after the change of directory.
        if let Some(dir) = spec.dir.as_ref().filter(|_| program.components().count() > 1) {
            program = path::absolute(dir.join(program))?;
        }
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(dir) = &spec.dir {
            command.current_dir(dir);
        }
        let mut keeper = isolate(&mut command)?;
        let child = command.spawn().map_err(|error| {
            quit(&mut keeper);
            match Path::new(name).is_file() && error.kind() == io::ErrorKind::NotFound && !name.contains('/') {
                true => io::Error::other(format!("it is not on the PATH; write ./{name}")),
                false => error,
            }
        })?;
        Ok(Process { child, keeper })
    }

    /// How it ended, if it does so within `patience`.
    pub fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if started.elapsed() < patience => std::thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        quit(&mut self.keeper);
        self.child.wait().ok();
    }
}

fn quit(keeper: &mut Option<Child>) {
    if let Some(mut keeper) = keeper.take() {
        // Waiting closes its stdin first.
        keeper.wait().ok();
    }
}

#[cfg(unix)]
fn isolate(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;

    let keeper = Command::new("/bin/sh")
        .args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()?;
    command.process_group(keeper.id() as i32);
    Ok(Some(keeper))
}

#[cfg(windows)]
fn isolate(command: &mut Command) -> io::Result<Option<Child>> {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    Ok(None)
}
