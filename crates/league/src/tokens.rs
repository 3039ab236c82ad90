//! The secrets that stand in for passwords. Only their hashes are stored.

use rand::TryRng;
use rand::rngs::SysRng;
use sha2::{Digest, Sha256};

/// 32 signs, with none of the letters that are mistaken for digits.
const SIGNS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// 160 random bits.
pub fn new_token() -> String {
    let mut bytes = [0; 32];
    SysRng.try_fill_bytes(&mut bytes).expect("the system has random numbers");
    signs_of(&bytes)
}

/// A token that only those who know all the parts can work out. A form that is sent twice makes the same one twice,
/// so it can be shown again although it is not stored.
pub fn derived_token(parts: &[&[u8]]) -> String {
    let add = |hash: Sha256, part: &&[u8]| hash.chain_update(Sha256::digest(part));
    signs_of(&parts.iter().fold(Sha256::new(), add).finalize())
}

fn signs_of(bytes: &[u8]) -> String {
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

/// 50 bits, which is short enough for a blackboard and too many to guess.
pub fn join_code(organiser_token: &str, nonce: &str) -> String {
    let signs = derived_token(&[b"join code", organiser_token.as_bytes(), nonce.as_bytes()]);
    format!("{}-{}", &signs[..5], &signs[5..10])
}

/// It is the same whatever the case and the spacing, and with O for 0 or I for 1.
pub fn hash_of_join_code(league_id: &str, typed: &str) -> String {
    let signs: String = typed.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    hash_of(&format!("{league_id} {}", signs.replace('o', "0").replace(['i', 'l'], "1")))
}

#[test]
fn a_join_code_is_read_as_people_copy_it() {
    let hash = |typed| hash_of_join_code("league", typed);

    assert_eq!(hash(" AB1OC dE2fI "), hash("ab10c-de2f1"));
    assert_ne!(hash("ab10c-de2f2"), hash("ab10c-de2f1"));
}
