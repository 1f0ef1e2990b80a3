//! What signals do to a command that plays episodes. SIGHUP is left alone, for `nohup`.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::error::{Error, Result};

/// From now on SIGINT and SIGTERM set `stop`, and a second Ctrl-C ends the process.
pub fn listen(stop: &Arc<AtomicBool>) -> Result<()> {
    let register = || -> io::Result<()> {
        for signal in [SIGINT, SIGTERM] {
            flag::register(signal, Arc::clone(stop))?;
        }
        #[cfg(unix)]
        {
            // Once this is caught, a write past `ulimit -f` is an error that can be told, and not a sudden death.
            flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
            exit_on_second_interrupt()?;
        }
        Ok(())
    };
    register().map_err(|cause| Error::failure(format!("cannot listen for signals: {cause}")))
}

/// It says nothing, since the terminal may be what the process is stuck on. A repeated SIGTERM does not count,
/// because a scheduler and its launcher may each send one.
#[cfg(unix)]
fn exit_on_second_interrupt() -> io::Result<()> {
    use std::time::{Duration, Instant};

    /// Programs such as `timeout` send one request twice: to the process, and then to its group.
    const ECHO: Duration = Duration::from_millis(100);

    let mut interrupts = signal_hook::iterator::Signals::new([SIGINT])?;
    let watch = move || {
        let mut arrivals = interrupts.forever().map(|_| Instant::now());
        if let Some(first) = arrivals.next()
            && arrivals.any(|later| later - first > ECHO)
        {
            signal_hook::low_level::exit(130);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
