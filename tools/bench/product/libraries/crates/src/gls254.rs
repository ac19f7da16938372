//! GLS254 in crrl. For `derive` the algorithm names one of its five raw multiplications, which take
//! and give uncompressed points and are the ones behind its published record.

use std::hint::black_box;

use crrl::gls254::{Point, PrivateKey, Scalar};

use crate::{for_each_input, message, Call};

/// crrl's generator in its scaled (x, s) coordinates, which it offers no way to encode.
const BASE: [u128; 4] = [
    0x657cb9f79ae29894_b6412f20326b8675,
    0x14c6f62cb2e3915e_3932450ff66dd010,
    0x763522ada04300f1_5fadca04023dc896,
    0x4f69a66a2381ca6d_206e4c1e9e07345a,
];

fn random_scalar() -> Scalar {
    let mut bytes = [0; 48];
    aws_lc_rs::rand::fill(&mut bytes).expect("no randomness");
    Scalar::decode_reduce(&bytes)
}

fn derive(variant: &str, scalars: &[Scalar]) -> Option<Call> {
    let multiply = match variant {
        "1dt_3" => Point::for_benchmarks_only_1dt_3,
        "1dt_4" => Point::for_benchmarks_only_1dt_4,
        "1dt_5" => Point::for_benchmarks_only_1dt_5,
        "2dt_2" => Point::for_benchmarks_only_2dt_2,
        "2dt_3" => Point::for_benchmarks_only_2dt_3,
        _ => return None,
    };
    let base = BASE.map(u128::to_le_bytes).concat();
    let keys = for_each_input(|i| scalars[i].encode());
    let points = for_each_input(|i| multiply(&base, &keys[i]).expect("no public key"));
    let secrets = for_each_input(|i| multiply(&points[i ^ 1], &keys[i]).expect("no secret"));
    Some(Box::new(move |i| {
        multiply(&points[i ^ 1], &keys[i]) == Some(secrets[i ^ 1])
    }))
}

pub fn prepare(algorithm: &str, operation: &str) -> Option<Call> {
    let scalars = for_each_input(|_| random_scalar());
    let keys = for_each_input(|i| PrivateKey::from_scalar(&scalars[i]));
    let shares = for_each_input(|i| keys[i].public_key.encode());
    let secrets = for_each_input(|i| keys[i].ECDH(&shares[i ^ 1]).0);
    let signatures = for_each_input(|i| keys[i].sign("", &message(i)));

    Some(match (algorithm, operation) {
        (_, "derive") => derive(algorithm, &scalars)?,
        ("GLS254", "keygen") => Box::new(move |i| {
            PrivateKey::from_scalar(black_box(&scalars[i]))
                .public_key
                .encode()
                == shares[i]
        }),
        ("GLS254", "exchange") => {
            Box::new(move |i| keys[i].ECDH(&shares[i ^ 1]).0 == secrets[i ^ 1])
        }
        ("GLS254", "sign") => Box::new(move |i| keys[i].sign("", &message(i)) == signatures[i]),
        ("GLS254", "verify") => {
            Box::new(move |i| keys[i].public_key.verify(&signatures[i], "", &message(i)))
        }
        _ => return None,
    })
}
