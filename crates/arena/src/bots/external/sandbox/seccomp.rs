//! A filter for the few system calls by which a confined bot could hold memory unseen, or keep something for later.

use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W};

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
/// Offsets in the kernel's `seccomp_data`.
const CALL_NUMBER: u32 = 0;
const ARCHITECTURE: u32 = 4;
/// Calls from here up are those of the x32 interface, which has numbers of its own.
const FIRST_X32_CALL: u32 = 0x4000_0000;

/// As classic BPF, which is how bubblewrap takes it. `None` on a kind of processor that is not provided for.
pub fn filter() -> Option<Vec<u8>> {
    let audit_architecture = match std::env::consts::ARCH {
        "x86_64" => 0xc000_003e,
        "aarch64" => 0xc000_00b7,
        _ => return None,
    };
    let load = |offset| instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0, offset);
    // Programs take "no such call" to mean that they should do without.
    let refuse = instruction(BPF_RET | BPF_K, 0, 0, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32);

    let mut program =
        vec![load(ARCHITECTURE), instruction(BPF_JMP | BPF_JEQ | BPF_K, 1, 0, audit_architecture), refuse];
    program.extend([load(CALL_NUMBER), instruction(BPF_JMP | BPF_JGE | BPF_K, 0, 1, FIRST_X32_CALL), refuse]);
    for call in REFUSED {
        program.extend([instruction(BPF_JMP | BPF_JEQ | BPF_K, 0, 1, call as u32), refuse]);
    }
    program.push(instruction(BPF_RET | BPF_K, 0, 0, libc::SECCOMP_RET_ALLOW));
    Some(program.concat())
}

/// A jump skips this many instructions if its test holds, and that many if not.
fn instruction(code: u32, skip_if_true: u8, skip_if_false: u8, value: u32) -> [u8; 8] {
    let mut bytes = [0; 8];
    bytes[..2].copy_from_slice(&(code as u16).to_ne_bytes());
    bytes[2] = skip_if_true;
    bytes[3] = skip_if_false;
    bytes[4..].copy_from_slice(&value.to_ne_bytes());
    bytes
}
