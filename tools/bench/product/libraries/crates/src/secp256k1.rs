//! libsecp256k1, as secp256k1-sys carries it. Its nonces are those of RFC 6979.

use std::ptr::null;

use aws_lc_rs::digest::{digest, Digest, SHA256};
use secp256k1_sys::*;

use crate::{for_each_input, message, Call};

fn hash(input: usize) -> Digest {
    digest(&SHA256, &message(input))
}

pub fn prepare(_algorithm: &str, operation: &str) -> Option<Call> {
    let context = unsafe { secp256k1_context_create(SECP256K1_START_NONE) }.as_ptr();
    let keys = for_each_input(|i| digest(&SHA256, &[i as u8]));
    let verifiers = for_each_input(|i| unsafe {
        let mut verifier = PublicKey::new();
        assert!(secp256k1_ec_pubkey_create(context, &mut verifier, keys[i].as_ref().as_ptr()) == 1);
        verifier
    });
    let sign = move |i: usize| unsafe {
        let (mut signature, hash) = (Signature::new(), hash(i));
        let (hash, key) = (hash.as_ref().as_ptr(), keys[i].as_ref().as_ptr());
        let status = secp256k1_ecdsa_sign(context, &mut signature, hash, key, None, null());
        (status == 1).then_some(signature)
    };
    let signatures = for_each_input(|i| sign(i).expect("no signature"));

    match operation {
        "sign" => Some(Box::new(move |i| sign(i).is_some())),
        "verify" => Some(Box::new(move |i| unsafe {
            let hash = hash(i);
            secp256k1_ecdsa_verify(
                context,
                &signatures[i],
                hash.as_ref().as_ptr(),
                &verifiers[i],
            ) == 1
        })),
        _ => None,
    }
}
