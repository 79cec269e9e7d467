//! Lets the tests and the host benchmark consult zkryptium, an independent implementation of the
//! BBS draft. It reads one JSON request a line, and answers each with a line that holds "result" or
//! "error". Byte strings are in hex.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::stdin;

use serde::Deserialize;
use serde_json::{json, Value};
use zkryptium::bbsplus::keys::{BBSplusPublicKey, BBSplusSecretKey};
use zkryptium::schemes::algorithms::BbsBls12381Sha256 as Suite;
use zkryptium::schemes::generics::{PoKSignature, Signature};

#[derive(Clone, Default, Deserialize)]
struct Hex(#[serde(with = "hex")] Vec<u8>);

/// For "verify", this is an entry of a proof file with "op" added.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    op: String,
    /// Extra runs, for the benchmark.
    repeat: usize,
    secret_key: Hex,
    public_key: Hex,
    header: Hex,
    presentation_header: Hex,
    messages: Vec<Hex>,
    signature: Hex,
    proof: Hex,
    disclosed: BTreeMap<usize, Hex>,
}

fn answer(request: &Request) -> Result<Value, Box<dyn Error>> {
    let key = BBSplusPublicKey::from_bytes(&request.public_key.0)?;
    let header = Some(request.header.0.as_slice());
    let presentation_header = Some(request.presentation_header.0.as_slice());
    let messages: Vec<Vec<u8>> = request.messages.iter().map(|m| m.0.clone()).collect();
    let indexes: Vec<usize> = request.disclosed.keys().copied().collect();
    match request.op.as_str() {
        "sign" => {
            let secret = BBSplusSecretKey::from_bytes(&request.secret_key.0)?;
            let signature = Signature::<Suite>::sign(Some(&messages), &secret, &key, header)?;
            Ok(hex::encode(signature.to_bytes()).into())
        }
        "prove" => {
            let proof = PoKSignature::<Suite>::proof_gen(
                &key,
                &request.signature.0,
                header,
                presentation_header,
                Some(&messages),
                Some(&indexes),
            )?;
            Ok(hex::encode(proof.to_bytes()).into())
        }
        "verify" => {
            let shown: Vec<Vec<u8>> = request.disclosed.values().map(|m| m.0.clone()).collect();
            let verdict = PoKSignature::<Suite>::from_bytes(&request.proof.0)?.proof_verify(
                &key,
                Some(&shown),
                Some(&indexes),
                header,
                presentation_header,
            );
            Ok(verdict.is_ok().into())
        }
        other => Err(format!("unknown op {other:?}").into()),
    }
}

fn answer_repeatedly(line: &str) -> Result<Value, Box<dyn Error>> {
    let request: Request = serde_json::from_str(line)?;
    for _ in 0..request.repeat {
        std::hint::black_box(answer(&request)?);
    }
    answer(&request)
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in stdin().lines() {
        match answer_repeatedly(&line?) {
            Ok(result) => println!("{}", json!({ "result": result })),
            Err(cause) => println!("{}", json!({ "error": cause.to_string() })),
        }
    }
    Ok(())
}
