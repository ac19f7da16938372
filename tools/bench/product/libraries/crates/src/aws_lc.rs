//! AWS-LC, through aws-lc-rs. Curves go by OpenSSL's short names.

use aws_lc_rs::agreement::{self, PrivateKey, UnparsedPublicKey};
use aws_lc_rs::kem::{Ciphertext, DecapsulationKey, EncapsulationKey, ML_KEM_768};
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{
    self, EcdsaKeyPair, Ed25519KeyPair, KeyPair, ParsedPublicKey, Signature, VerificationAlgorithm,
};

use crate::{for_each_input, message, Call};

fn exchange(algorithm: &'static agreement::Algorithm) -> Call {
    let keys = for_each_input(|_| PrivateKey::generate(algorithm).expect("no key"));
    let shares = for_each_input(|i| keys[i].compute_public_key().expect("no public key"));
    let share = move |i: usize| shares[i].as_ref().to_vec();
    let peers = for_each_input(|i| UnparsedPublicKey::new(algorithm, share(i ^ 1)));
    let secrets = for_each_input(|i| {
        agreement::agree(&keys[i], &peers[i], (), |s| Ok(s.to_vec())).expect("no secret")
    });
    Box::new(move |i| {
        agreement::agree(&keys[i], &peers[i], (), |s| Ok(s == secrets[i ^ 1])) == Ok(true)
    })
}

fn signatures<Key: KeyPair + 'static>(
    operation: &str,
    algorithm: &'static dyn VerificationAlgorithm,
    generate: impl Fn() -> Key,
    sign: fn(&Key, &[u8]) -> Option<Signature>,
) -> Option<Call> {
    let keys = for_each_input(|_| generate());
    let signatures = for_each_input(|i| sign(&keys[i], &message(i)).expect("no signature"));
    let verifiers = for_each_input(|i| {
        ParsedPublicKey::new(algorithm, keys[i].public_key()).expect("no public key")
    });

    match operation {
        "sign" => Some(Box::new(move |i| sign(&keys[i], &message(i)).is_some())),
        "verify" => Some(Box::new(move |i| {
            verifiers[i]
                .verify_sig(&message(i), signatures[i].as_ref())
                .is_ok()
        })),
        _ => None,
    }
}

fn ml_kem(operation: &str) -> Option<Call> {
    let keys = for_each_input(|_| DecapsulationKey::generate(&ML_KEM_768).expect("no key"));
    let public = |i: usize| keys[i].encapsulation_key().expect("no public key");
    let shares = for_each_input(|i| public(i).key_bytes().expect("no public key"));
    let sent = for_each_input(|i| public(i).encapsulate().expect("no ciphertext"));

    match operation {
        "keygen" => Some(Box::new(|_| {
            DecapsulationKey::generate(&ML_KEM_768).is_ok()
        })),
        "encapsulate" => Some(Box::new(move |i| {
            EncapsulationKey::new(&ML_KEM_768, shares[i].as_ref())
                .is_ok_and(|key| key.encapsulate().is_ok())
        })),
        "decapsulate" => Some(Box::new(move |i| {
            keys[i]
                .decapsulate(Ciphertext::from(sent[i].0.as_ref()))
                .is_ok_and(|secret| secret.as_ref() == sent[i].1.as_ref())
        })),
        _ => None,
    }
}

pub fn prepare(algorithm: &str, operation: &str) -> Option<Call> {
    let (agreeing, signing, verifying) = match algorithm {
        "X25519" => return (operation == "exchange").then(|| exchange(&agreement::X25519)),
        "ML-KEM-768" => return ml_kem(operation),
        "Ed25519" => {
            let generate = || Ed25519KeyPair::generate().expect("no key");
            return signatures(operation, &signature::ED25519, generate, |key, text| {
                Some(key.sign(text))
            });
        }
        "prime256v1" => (
            &agreement::ECDH_P256,
            &signature::ECDSA_P256_SHA256_ASN1_SIGNING,
            &signature::ECDSA_P256_SHA256_ASN1,
        ),
        "secp384r1" => (
            &agreement::ECDH_P384,
            &signature::ECDSA_P384_SHA384_ASN1_SIGNING,
            &signature::ECDSA_P384_SHA384_ASN1,
        ),
        "secp521r1" => (
            &agreement::ECDH_P521,
            &signature::ECDSA_P521_SHA512_ASN1_SIGNING,
            &signature::ECDSA_P521_SHA512_ASN1,
        ),
        _ => return None,
    };
    if operation == "exchange" {
        return Some(exchange(agreeing));
    }
    let generate = || EcdsaKeyPair::generate(signing).expect("no key");
    signatures(operation, verifying, generate, |key, text| {
        key.sign(&SystemRandom::new(), text).ok()
    })
}
