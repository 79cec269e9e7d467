package org.veilcard.credentials.uprove;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.util.EnumSet;
import java.util.Set;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Clauses;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Findings;
import org.veilcard.credentials.IssuerFiles;
import org.veilcard.credentials.Progress;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.SchemeProvider;
import org.veilcard.credentials.SigningKey;
import org.veilcard.credentials.VerifyingKey;

/** U-Prove 1.1 in one of its groups. */
public final class UProveProvider implements SchemeProvider {
  private final PrimeOrderGroup group;

  public UProveProvider(Scheme scheme) {
    group = scheme == Scheme.UPROVE_P256 ? PrimeOrderGroup.p256() : PrimeOrderGroup.subgroup2048();
  }

  @Override
  public Set<Capability> capabilities() {
    return EnumSet.of(
        Capability.TOKENS,
        Capability.PREPARATION,
        Capability.COMMITMENTS,
        Capability.DEVICE_KEY,
        Capability.TOKEN_INFORMATION);
  }

  @Override
  public void checkRequest(Clauses asked) {
    if (asked.scope().isPresent() && !asked.only().issuer().type().isDeviceProtected()) {
      throw new BadInputException(
          "A U-Prove pseudonym needs a Device-protected type, and '%s' is not one"
              .formatted(asked.only().name()));
    }
  }

  @Override
  public Findings verify(Clauses asked, Proof proof) {
    return UProveVerifyingKey.of(asked.only().issuer()).verify(asked, proof);
  }

  @Override
  public SigningKey generate(CredentialType type, Progress progress) {
    return UProveSigningKey.of(group, type, group.randomScalar(new SecureRandom()));
  }

  @Override
  public SigningKey demo(CredentialType type) {
    byte[] seed = ("Veilcard demo key for " + type.name()).getBytes(UTF_8);
    return UProveSigningKey.of(group, type, new Hash().octets(seed).scalar(group));
  }

  @Override
  public VerifyingKey readPublicKey(CredentialType type, IssuerFiles files) {
    return UProveVerifyingKey.read(group, type, files);
  }
}
