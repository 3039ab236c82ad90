//! The secrets that stand in for passwords.

use rand::TryRng;
use rand::rngs::SysRng;
use sha2::{Digest, Sha256};

/// 32 signs, with none of the letters that are mistaken for digits.
const SIGNS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// 160 random bits.
pub fn new_token() -> String {
    random_signs(32)
}

/// 50 random bits, short enough for a blackboard.
pub fn new_join_code() -> String {
    format!("{}-{}", random_signs(5), random_signs(5))
}

pub fn random_signs(count: usize) -> String {
    let mut bytes = vec![0; count];
    SysRng.try_fill_bytes(&mut bytes).expect("the system has random numbers");
    bytes.iter().map(|&byte| char::from(SIGNS[usize::from(byte) % SIGNS.len()])).collect()
}

/// What is stored of a token. Tokens are random, so the hash need not be slow.
pub fn hash_of(token: &str) -> String {
    format!("{:x}", Sha256::digest(token))
}

/// What a form must carry to show that it is from one of our pages.
pub fn form_key(token: &str) -> String {
    hash_of(&format!("form {token}"))
}

/// Compares hashes, so that the time it takes tells nothing.
pub fn is_same_secret(a: &str, b: &str) -> bool {
    hash_of(a) == hash_of(b)
}

/// Whatever the case and the spacing, and with O for 0 or I for 1.
pub fn is_join_code(typed: &str, code: &str) -> bool {
    let plain = |text: &str| {
        let signs: String = text.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
        signs.replace('o', "0").replace(['i', 'l'], "1")
    };
    is_same_secret(&plain(typed), &plain(code))
}

#[test]
fn a_join_code_is_read_as_people_copy_it() {
    assert!(is_join_code(" AB1OC dE2fI ", "ab10c-de2f1"));
    assert!(!is_join_code("ab10c-de2f2", "ab10c-de2f1"));
}
