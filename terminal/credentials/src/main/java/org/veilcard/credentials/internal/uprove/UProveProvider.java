package org.veilcard.credentials.internal.uprove;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.security.SecureRandom;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Progress;
import org.veilcard.credentials.internal.SchemeProvider;
import org.veilcard.credentials.internal.SigningKey;
import org.veilcard.credentials.internal.VerifyingKey;

/** U-Prove 1.1 in one of its groups. */
public final class UProveProvider implements SchemeProvider {
  private final Group group;

  public UProveProvider(Group group) {
    this.group = group;
  }

  @Override
  public void checkType(CredentialType type) {
    if (type.isRevocable()) {
      throw new BadInputException("Only Idemix credentials can be revoked");
    }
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
  public VerifyingKey readPublicKey(CredentialType type, Path folder) {
    return UProveVerifyingKey.read(group, type, folder);
  }

  @Override
  public byte[] textPrefix() {
    return new byte[0];
  }
}
