//! Giving each game cores of its own.

/// The cores that this process may use, divided into `games` equal sets.
#[cfg(target_os = "linux")]
pub fn divide(games: usize) -> anyhow::Result<Vec<Cores>> {
    use rustix::thread::{CpuSet, sched_getaffinity};

    let allowed = sched_getaffinity(None)?;
    let cores: Vec<usize> = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
    anyhow::ensure!(games <= cores.len(), "--pin cannot give {games} games their own of {} cores", cores.len());
    Ok(cores.chunks_exact(cores.len() / games).take(games).map(|set| Cores(set.to_vec())).collect())
}

#[cfg(not(target_os = "linux"))]
pub fn divide(_: usize) -> anyhow::Result<Vec<Cores>> {
    anyhow::bail!("--pin works only on Linux")
}

#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub struct Cores(Vec<usize>);

impl Cores {
    /// Confines the calling thread, and with it every process that it starts.
    pub fn enter(&self) -> anyhow::Result<()> {
        #[cfg(target_os = "linux")]
        {
            let mut set = rustix::thread::CpuSet::new();
            self.0.iter().for_each(|&core| set.set(core));
            rustix::thread::sched_setaffinity(None, &set)?;
        }
        Ok(())
    }
}
