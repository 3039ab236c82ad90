//! A filter for the few system calls by which a confined bot could hold memory unseen, or keep something for later.

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, TargetArch, sock_filter};

/// Memory that belongs to no process or file, the kernel's key store, and a way round this filter.
const REFUSED: [libc::c_long; 10] = [
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_io_uring_setup,
];
/// The x32 interface has the same calls, with this added to their numbers.
const X32: libc::c_long = 0x4000_0000;

/// As classic BPF, which is how bubblewrap takes it. `None` on a kind of processor that is not provided for.
pub fn filter() -> Option<Vec<u8>> {
    let architecture = TargetArch::try_from(std::env::consts::ARCH).ok()?;
    let rules = REFUSED.into_iter().flat_map(|call| [call, call + X32]).map(|call| (call, Vec::new()));
    // Programs take "no such call" to mean that they should do without.
    let refuse = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter = SeccompFilter::new(rules.collect(), SeccompAction::Allow, refuse, architecture).ok()?;

    let bytes =
        |sock_filter { code, jt, jf, k }| [&u16::to_ne_bytes(code)[..], &[jt, jf], &u32::to_ne_bytes(k)].concat();
    Some(BpfProgram::try_from(filter).ok()?.into_iter().flat_map(bytes).collect())
}
