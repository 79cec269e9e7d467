// An issuer and a verifier on loopback, for one offer and one request at a time. The issuer lies
// under a path, and its credential has disclosures inside disclosures, arrays and decoys.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import {
  preAuthorizedCodeGrantIdentifier as GRANT,
  Oauth2AuthorizationServer,
} from "@openid4vc/oauth2";
import { Openid4vciIssuer } from "@openid4vc/openid4vci";
import { Openid4vpVerifier } from "@openid4vc/openid4vp";
import { callbacks, newKey, sdJwt, verifySdJwt, withoutEnvelope } from "./keys.mjs";

const VCT = "urn:example:pid:1";
const CODE = "a code";
const TX_CODE = "493536";
const NONCE = "a nonce";

const numbered = Object.fromEntries(Array.from({ length: 34 }, (_, i) => [`claim${i}`, i]));
const claims = {
  ...numbered,
  address: { street: "Heidestraße 17", locality: "Köln" },
  nationalities: ["DE", "PT"],
  degrees: [
    { type: "BSc", year: 2011 },
    { type: "MSc", year: 2013 },
  ],
};
const degree = { _sd: ["type", "year"] };
const frame = {
  _sd: [...Object.keys(numbered), "address", "nationalities"],
  _sd_decoy: 3,
  address: { _sd: ["street", "locality"], _sd_decoy: 1 },
  nationalities: { _sd: [0, 1], _sd_decoy: 1 },
  degrees: { 0: degree, 1: degree },
};

const server = createServer(serve).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
const id = `${origin}/tenant`;
const key = newKey();
const issuer = new Openid4vciIssuer({ callbacks });
const authorization = new Oauth2AuthorizationServer({ callbacks });
const verifier = new Openid4vpVerifier({ callbacks });

const authorizationServerMetadata = authorization.createAuthorizationServerMetadata({
  issuer: id,
  token_endpoint: `${id}/token`,
  grant_types_supported: [GRANT],
});
const credentialIssuer = issuer.createCredentialIssuerMetadata({
  credential_issuer: id,
  credential_endpoint: `${id}/credential`,
  nonce_endpoint: `${id}/nonce`,
  batch_credential_issuance: { batch_size: 5 },
  credential_configurations_supported: {
    pid: {
      format: "dc+sd-jwt",
      vct: VCT,
      cryptographic_binding_methods_supported: ["jwk"],
      proof_types_supported: { jwt: { proof_signing_alg_values_supported: ["ES256"] } },
    },
  },
});
const issuerMetadata = {
  credentialIssuer,
  authorizationServers: [authorizationServerMetadata],
  originalDraftVersion: "V1",
  knownCredentialConfigurations: issuer.getKnownCredentialConfigurationsSupported(credentialIssuer),
};

let accessToken;
let asked;
let lastShown;

export async function offer() {
  const grants = { [GRANT]: { "pre-authorized_code": CODE, tx_code: { length: TX_CODE.length } } };
  const made = await issuer.createCredentialOffer({
    issuerMetadata,
    credentialConfigurationIds: ["pid"],
    grants,
  });
  return { link: made.credentialOffer, txCode: TX_CODE };
}

export async function request({ claims: wanted }) {
  const made = await verifier.createOpenId4vpAuthorizationRequest({
    authorizationRequestPayload: {
      client_id: `redirect_uri:${origin}/response`,
      response_uri: `${origin}/response`,
      response_type: "vp_token",
      response_mode: "direct_post",
      nonce: callbacks.generateRandom(32).toString("base64url"),
      state: "a state",
      dcql_query: {
        credentials: [
          { id: "pid", format: "dc+sd-jwt", meta: { vct_values: [VCT] }, claims: wanted },
        ],
      },
    },
  });
  asked = made.authorizationRequestPayload;
  return made.authorizationRequest;
}

export const shown = () => lastShown;

const formOf = (body) => Object.fromEntries(new URLSearchParams(body));

async function token(body, request) {
  const parsed = authorization.parseAccessTokenRequest({
    accessTokenRequest: formOf(body),
    request,
  });
  await authorization.verifyPreAuthorizedCodeAccessTokenRequest({
    grant: parsed.grant,
    accessTokenRequest: parsed.accessTokenRequest,
    request,
    authorizationServerMetadata,
    expectedPreAuthorizedCode: CODE,
    expectedTxCode: TX_CODE,
  });
  accessToken = callbacks.generateRandom(16).toString("hex");
  return { access_token: accessToken, token_type: "Bearer" };
}

async function credential(body, request) {
  if (request.headers.get("authorization") !== `Bearer ${accessToken}`) {
    throw new Error("The access token is wrong");
  }
  const credentialRequest = issuer.parseCredentialRequest({
    issuerMetadata,
    credentialRequest: JSON.parse(body),
  });
  const credentials = [];
  for (const jwt of credentialRequest.proofs.jwt) {
    const { signer } = await issuer.verifyCredentialRequestJwtProof({
      issuerMetadata,
      jwt,
      expectedNonce: NONCE,
    });
    const payload = { iss: id, vct: VCT, cnf: { jwk: signer.publicJwk }, ...claims };
    credentials.push({
      credential: await sdJwt(key).issue(payload, frame, { header: { typ: "dc+sd-jwt" } }),
    });
  }
  return (await issuer.createCredentialResponse({ credentialRequest, credentials }))
    .credentialResponse;
}

async function response(body) {
  const parsed = await verifier.parseOpenid4vpAuthorizationResponse({
    authorizationRequestPayload: asked,
    authorizationResponse: formOf(body),
    callbacks,
  });
  const { payload, kb } = await verifySdJwt(parsed.dcql.presentations.pid[0], key, asked.nonce);
  if (kb.payload.aud !== asked.client_id) {
    throw new Error("The audience is wrong");
  }
  lastShown = withoutEnvelope(payload);
  return {};
}

async function serve(incoming, outgoing) {
  const routes = {
    "/.well-known/openid-credential-issuer/tenant": () => credentialIssuer,
    "/.well-known/oauth-authorization-server/tenant": () => authorizationServerMetadata,
    "/.well-known/jwt-vc-issuer/tenant": () => ({ issuer: id, jwks: { keys: [key] } }),
    "/tenant/token": token,
    "/tenant/nonce": () => issuer.createNonceResponse({ cNonce: NONCE }),
    "/tenant/credential": credential,
    "/response": response,
  };
  const request = {
    headers: new Headers(incoming.headers),
    method: incoming.method,
    url: origin + incoming.url,
  };
  outgoing.setHeader("Content-Type", "application/json");
  try {
    outgoing.end(JSON.stringify(await routes[incoming.url](await text(incoming), request)));
  } catch (error) {
    outgoing.writeHead(400).end(JSON.stringify({ error: error.message }));
  }
}
