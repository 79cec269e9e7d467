// A wallet that keeps its keys and credentials in memory.
import { Openid4vciClient } from "@openid4vc/openid4vci";
import { Openid4vpClient } from "@openid4vc/openid4vp";
import { DcqlQuery } from "dcql";
import { callbacks, newKey, sdJwt, verifySdJwt } from "./keys.mjs";

const BATCH = 2;
const held = [];

export async function accept({ link, txCode }) {
  const client = new Openid4vciClient({ callbacks });
  const credentialOffer = await client.resolveCredentialOffer(link);
  const issuerMetadata = await client.resolveIssuerMetadata(credentialOffer.credential_issuer);
  const { accessTokenResponse } = await client.retrievePreAuthorizedCodeAccessTokenFromOffer({
    credentialOffer,
    issuerMetadata,
    txCode,
  });
  const common = {
    issuerMetadata,
    accessToken: accessTokenResponse.access_token,
    credentialConfigurationId: credentialOffer.credential_configuration_ids[0],
  };
  const { c_nonce: nonce } = await client.requestNonce({ issuerMetadata });
  const keys = Array.from({ length: BATCH }, newKey);
  const proofs = await Promise.all(
    keys.map((publicJwk) =>
      client.createCredentialRequestJwtProof({
        ...common,
        nonce,
        signer: { method: "jwk", alg: "ES256", publicJwk },
      }),
    ),
  );
  const { credentialResponse } = await client.retrieveCredentials({
    ...common,
    proofs: { jwt: proofs.map((proof) => proof.jwt) },
  });

  const published = await (
    await fetch(`${credentialOffer.credential_issuer}/.well-known/jwt-vc-issuer`)
  ).json();
  for (const [i, { credential }] of credentialResponse.credentials.entries()) {
    const { payload } = await verifySdJwt(credential, published.jwks.keys[0]);
    held.push({ credential, key: keys[i], claims: payload });
  }
  await client.sendNotification({
    ...common,
    notification: {
      notificationId: credentialResponse.notification_id,
      event: "credential_accepted",
    },
  });
  return held.map((each) => each.claims);
}

export async function present({ link }) {
  const client = new Openid4vpClient({ callbacks });
  const { params } = client.parseOpenid4vpAuthorizationRequest({ authorizationRequest: link });
  const { authorizationRequestPayload, dcql } = await client.resolveOpenId4vpAuthorizationRequest({
    authorizationRequestPayload: params,
    responseMode: { type: "direct_post" },
  });
  const query = DcqlQuery.parse(dcql.query);
  DcqlQuery.validate(query);

  const { credential, key, claims } = held.pop();
  const candidate = {
    credential_format: "dc+sd-jwt",
    vct: claims.vct,
    claims,
    cryptographic_holder_binding: true,
  };
  if (!DcqlQuery.query(query, [candidate]).can_be_satisfied) {
    throw new Error("The credential does not match the query");
  }
  const [{ id, claims: wanted }] = query.credentials;
  const payload = {
    iat: Math.floor(Date.now() / 1000),
    aud: authorizationRequestPayload.client_id,
    nonce: authorizationRequestPayload.nonce,
  };
  const presentation = await sdJwt(null, key).present(credential, frameOf(wanted), {
    kb: { payload },
  });
  const answer = await client.createOpenid4vpAuthorizationResponse({
    authorizationRequestPayload,
    authorizationResponsePayload: { vp_token: { [id]: [presentation] } },
  });
  const { response } = await client.submitOpenid4vpAuthorizationResponse({
    authorizationRequestPayload,
    ...answer,
  });
  return response.status;
}

function frameOf(claims) {
  const frame = {};
  for (const { path } of claims) {
    let branch = frame;
    for (const step of path.slice(0, -1)) {
      branch[step] ??= {};
      branch = branch[step];
    }
    branch[path.at(-1)] = true;
  }
  return frame;
}
