//! Linux's scheduler, and the limits on asking it.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use crate::model::Fault;

const THIS_THREAD: libc::pid_t = 0;
/// The highest real-time priority that the show asks for.
const NEEDED: i32 = 10;
const REMEDY: &str = "add this user to the group `audio`, see that /etc/security/limits.d has the line \
    `@audio - rtprio 20`, and reboot";

/// Makes the calling thread real-time, and returns whether it did. JACK's threads are left alone.
pub fn raise(level: i32) -> bool {
    // SAFETY: it takes no pointer.
    let policy = unsafe { libc::sched_getscheduler(THIS_THREAD) };
    policy == libc::SCHED_OTHER && schedule(libc::SCHED_FIFO, level)
}

pub fn lower() {
    schedule(libc::SCHED_OTHER, 0);
}

/// Sets the policy through glibc, whose own record of it PipeWire's `module-rt` restores.
fn schedule(policy: libc::c_int, level: i32) -> bool {
    // SAFETY: `sched_param` is plain numbers, and the kernel only reads it.
    unsafe {
        let mut attr: libc::sched_param = std::mem::zeroed();
        attr.sched_priority = level;
        libc::pthread_setschedparam(libc::pthread_self(), policy, &attr) == 0
    }
}

/// Sets the calling thread's time slice. Zero is the default; kernels before 6.12 ignore it.
pub fn set_time_slice(length: Duration) {
    // SAFETY: `sched_attr` is plain numbers, and the kernel keeps within the size that it is told.
    unsafe {
        let (mut attr, size): (libc::sched_attr, _) =
            (std::mem::zeroed(), size_of::<libc::sched_attr>());
        let is_read =
            libc::syscall(libc::SYS_sched_getattr, THIS_THREAD, &raw mut attr, size, 0) == 0;
        if is_read && attr.sched_policy == libc::SCHED_OTHER as u32 {
            attr.sched_runtime = length.as_nanos() as u64;
            libc::syscall(libc::SYS_sched_setattr, THIS_THREAD, &raw const attr, 0);
        }
    }
}

/// Lets other work go a little before the calling thread, the unnamed ones that it started, and Mesa's.
/// Any lower, and a busy computer would freeze the picture.
pub fn lower_render_priority() {
    const NICENESS: i32 = 5;
    let name_of = |thread: &Path| fs::read(thread.join("comm")).unwrap_or_default();
    let own = name_of(Path::new("/proc/thread-self"));
    for thread in fs::read_dir("/proc/self/task")
        .into_iter()
        .flatten()
        .flatten()
    {
        let name = name_of(&thread.path());
        if (name == own || name.starts_with(b"llvmpipe"))
            && let Ok(id) = thread.file_name().to_string_lossy().parse()
        {
            // SAFETY: it takes no pointer. On Linux it applies to one thread.
            unsafe { libc::setpriority(libc::PRIO_PROCESS, id, NICENESS) };
        }
    }
}

/// Why the show does not get real-time priority: started as this process was, or as this user's service.
pub fn priority_refusal() -> Option<Fault> {
    let trial = std::thread::Builder::new().spawn(|| schedule(libc::SCHED_FIFO, NEEDED));
    if !trial.is_ok_and(|thread| thread.join().unwrap_or(false)) {
        return Some(Fault::new(
            "real-time priority is refused, so a busy computer delays the drums",
            REMEDY,
        ));
    }
    // SAFETY: it takes no pointer, and cannot fail.
    let user = unsafe { libc::getuid() };
    let limit =
        managers_limit(Path::new("/proc"), user).filter(|limit| user != 0 && *limit < NEEDED)?;
    let cause = format!(
        "this user's systemd allows a real-time priority of only {limit}, and no service of it can have more"
    );
    Some(Fault::new(cause, REMEDY))
}

fn managers_limit(processes: &Path, user: u32) -> Option<i32> {
    let is_manager = |folder: &Path| {
        folder.metadata().is_ok_and(|it| it.uid() == user)
            && fs::read(folder.join("cmdline")).is_ok_and(|line| {
                let mut words = line.split(|byte| *byte == 0);
                words.next().is_some_and(|it| it.ends_with(b"systemd"))
                    && words.any(|it| it == b"--user")
            })
    };
    let manager = fs::read_dir(processes)
        .ok()?
        .flatten()
        .map(|it| it.path())
        .find(|it| is_manager(it))?;
    let limits = fs::read_to_string(manager.join("limits")).ok()?;
    let soft_and_hard = limits
        .lines()
        .find_map(|line| line.strip_prefix("Max realtime priority"))?;
    soft_and_hard.split_whitespace().nth(1)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_of_a_service_is_the_hard_one_of_this_users_manager() {
        let processes = tempfile::tempdir().unwrap();
        let user = processes.path().metadata().unwrap().uid();
        let add = |id: &str, command: &str, hard: &str| {
            let folder = processes.path().join(id);
            fs::create_dir(&folder).unwrap();
            fs::write(folder.join("cmdline"), command).unwrap();
            fs::write(
                folder.join("limits"),
                format!("Max realtime priority     0     {hard}\n"),
            )
            .unwrap();
        };
        add("1", "/lib/systemd/systemd\0--system\0", "99");
        assert_eq!(managers_limit(processes.path(), user), None);
        add("800", "/lib/systemd/systemd\0--user\0", "5");
        assert_eq!(managers_limit(processes.path(), user), Some(5));
        assert_eq!(managers_limit(processes.path(), user + 1), None);
    }
}
