// The cryptography that the packages leave to their caller.
import {
  createHash,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  randomBytes,
  sign,
  verify,
} from "node:crypto";
import { clientAuthenticationAnonymous } from "@openid4vc/oauth2";
import { setGlobalConfig } from "@openid4vc/utils";
import { SDJwtInstance } from "@sd-jwt/core";

// Every party is on loopback.
setGlobalConfig({ allowInsecureUrls: true });

const encoded = (json) => Buffer.from(JSON.stringify(json)).toString("base64url");
const hash = (data) => createHash("sha256").update(data).digest();
const privateHalves = new Map();

export function newKey() {
  const { privateKey, publicKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const jwk = publicKey.export({ format: "jwk" });
  privateHalves.set(jwk.x, privateKey.export({ format: "jwk" }));
  return jwk;
}

function signWith(jwk, data) {
  const key = createPrivateKey({ key: privateHalves.get(jwk.x), format: "jwk" });
  return sign("sha256", Buffer.from(data), { key, dsaEncoding: "ieee-p1363" }).toString(
    "base64url",
  );
}

function isSigned(jwk, data, signature) {
  const key = createPublicKey({ key: jwk, format: "jwk" });
  return verify(
    "sha256",
    Buffer.from(data),
    { key, dsaEncoding: "ieee-p1363" },
    Buffer.from(signature, "base64url"),
  );
}

export const callbacks = {
  hash,
  generateRandom: randomBytes,
  clientAuthentication: clientAuthenticationAnonymous(),
  signJwt(signer, { header, payload }) {
    const input = `${encoded(header)}.${encoded(payload)}`;
    return { jwt: `${input}.${signWith(signer.publicJwk, input)}`, signerJwk: signer.publicJwk };
  },
  verifyJwt(signer, { compact }) {
    const [header, payload, signature] = compact.split(".");
    return {
      verified: isSigned(signer.publicJwk, `${header}.${payload}`, signature),
      signerJwk: signer.publicJwk,
    };
  },
};

export const sdJwt = (issuerKey, holderKey) =>
  new SDJwtInstance({
    hasher: (data) => hash(typeof data === "string" ? data : Buffer.from(data)),
    hashAlg: "sha-256",
    saltGenerator: () => randomBytes(16).toString("base64url"),
    signAlg: "ES256",
    kbSignAlg: "ES256",
    signer: (data) => signWith(issuerKey, data),
    kbSigner: (data) => signWith(holderKey, data),
    verifier: (data, signature) => isSigned(issuerKey, data, signature),
    kbVerifier: (data, signature, payload) => isSigned(payload.cnf.jwk, data, signature),
  });

// The key binding is checked only if there is a nonce.
export const verifySdJwt = (compact, issuerKey, keyBindingNonce) =>
  sdJwt(issuerKey).verify(compact, { keyBindingNonce });

export function withoutEnvelope({ iss, vct, cnf, iat, _sd_alg, ...claims }) {
  return claims;
}
