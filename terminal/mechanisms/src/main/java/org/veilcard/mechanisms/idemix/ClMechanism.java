package org.veilcard.mechanisms.idemix;

import static org.veilcard.mechanisms.PrivacyProperty.Degree.NO;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.PARTLY;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.YES;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.idemix.Commitment;
import org.veilcard.credentials.idemix.CredentialSigner;
import org.veilcard.credentials.idemix.DisclosureProof;
import org.veilcard.credentials.idemix.IdemixHolder;
import org.veilcard.credentials.idemix.IdemixKeyPair;
import org.veilcard.credentials.idemix.IdemixParameters;
import org.veilcard.credentials.idemix.IssuerSignature;
import org.veilcard.credentials.idemix.KeyProof;
import org.veilcard.credentials.idemix.PublicKey;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.mechanisms.ClaimsHolder;
import org.veilcard.mechanisms.ClaimsIssuer;
import org.veilcard.mechanisms.Mechanism;
import org.veilcard.mechanisms.MechanismKeys;
import org.veilcard.mechanisms.PrivacyProperty;
import org.veilcard.mechanisms.spi.CborCodec;
import org.veilcard.mechanisms.spi.CborCodec.Item;
import org.veilcard.mechanisms.spi.CborMechanism;
import org.veilcard.mechanisms.spi.ClaimPositions;
import org.veilcard.mechanisms.spi.HolderAndVerifier;
import org.veilcard.mechanisms.spi.IssuanceRounds;
import org.veilcard.mechanisms.spi.IssuerLine;
import org.veilcard.mechanisms.spi.NamedClaim;

/**
 * Camenisch-Lysyanskaya signatures: the Idemix that the cards prove, with a holder on the host.
 * Claim i is attribute i + 1. The public key includes the issuer's proof that it cannot trace
 * holders, and a holder checks that when it loads the key.
 */
public final class ClMechanism extends CborMechanism {
  record Secret(BigInteger p, BigInteger q) {}

  record Public(BigInteger n, BigInteger z, BigInteger s, List<BigInteger> r, KeyProof proof) {
    Public {
      NamedClaim.requireCount(r.size() - 1);
    }
  }

  /** The responses in {@code hidden} are for the secret, and then for each hidden claim. */
  record Shown(
      List<Integer> positions,
      BigInteger aPrime,
      BigInteger c,
      BigInteger eHat,
      BigInteger vHat,
      List<BigInteger> hidden) {}

  private final IdemixParameters parameters;
  private final boolean publishedPrimes;

  private ClMechanism(CborCodec codec, IdemixParameters parameters, boolean publishedPrimes) {
    super(codec);
    this.parameters = parameters;
    this.publishedPrimes = publishedPrimes;
  }

  public static ClMechanism at2048Bits() {
    return new ClMechanism(new CborCodec("cl"), IdemixParameters.of(Scheme.IDEMIX_2048), false);
  }

  public static ClMechanism at3072Bits() {
    return new ClMechanism(new CborCodec("cl-3072"), IdemixParameters.HOST_3072, false);
  }

  /** This interface has no predicates, but a card proves inequalities on the keys that it takes. */
  @Override
  public Map<PrivacyProperty, PrivacyProperty.Degree> properties() {
    return PrivacyProperty.row(PARTLY, cardScheme().isPresent() ? PARTLY : NO, YES, YES);
  }

  @Override
  public Optional<Scheme> cardScheme() {
    return Optional.of(Scheme.IDEMIX_2048)
        .filter(scheme -> IdemixParameters.of(scheme).equals(parameters));
  }

  @Override
  public Optional<Mechanism> withPublishedPrimes() {
    return Optional.of(new ClMechanism(codec, parameters, true));
  }

  @Override
  public MechanismKeys generateKeys(int claims) {
    int bases = 1 + NamedClaim.requireCount(claims);
    IdemixKeyPair.Generated generated =
        publishedPrimes
            ? IdemixKeyPair.generateOver(parameters, bases, published("p"), published("q"))
            : IdemixKeyPair.generate(parameters, bases, (stage, share) -> {});
    PublicKey key = generated.pair().publicKey();
    List<BigInteger> primes = generated.pair().primes();
    return codec.writeKeys(
        new Secret(primes.get(0), primes.get(1)),
        new Public(key.n(), key.z(), key.s(), key.r(), generated.proof()));
  }

  @Override
  public ClaimsIssuer issuer(MechanismKeys keys) {
    Secret secret = codec.read(Item.SECRET_KEY, keys.secretKey(), Secret.class);
    Roles roles = load(keys.publicKey());
    IdemixKeyPair pair = new IdemixKeyPair(roles.key, secret.p(), secret.q());
    return claims -> {
      CredentialSigner signer =
          pair.begin(
              roles.attributes(NamedClaim.messages(NamedClaim.sorted(claims))),
              Octets.fixed(roles.context, Octets.HASH_LENGTH));
      return new IssuanceRounds(codec).opening(signer::nonce).then(Commitment.class, signer::sign);
    };
  }

  @Override
  public ClaimsHolder holder(byte[] publicKey) {
    Roles roles = load(publicKey);
    roles.keyProof.verify(roles.key);
    return roles;
  }

  @Override
  protected Roles load(byte[] publicKey) {
    return new Roles(codec, parameters, publicKey);
  }

  private BigInteger published(String factor) {
    Properties primes = new Properties();
    try (InputStream in = ClMechanism.class.getResourceAsStream("published-primes.properties")) {
      primes.load(Objects.requireNonNull(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new BigInteger(primes.getProperty(factor + parameters.modulusBits()));
  }

  private static final class Roles extends HolderAndVerifier<IdemixHolder.Signed, Shown> {
    private final PublicKey key;
    private final KeyProof keyProof;
    private final BigInteger context;
    private final IdemixHolder holder;
    private final int claims;

    Roles(CborCodec codec, IdemixParameters parameters, byte[] publicKey) {
      super(codec, publicKey, IdemixHolder.Signed.class, Shown.class);
      Public read = codec.read(Item.PUBLIC_KEY, publicKey, Public.class);
      key = new PublicKey(parameters, read.n(), read.z(), read.s(), read.r());
      keyProof = read.proof();
      context = Octets.number(Octets.sha256(publicKey));
      holder = new IdemixHolder(key);
      claims = read.r().size() - 1;
    }

    List<BigInteger> attributes(List<byte[]> messages) {
      NamedClaim.requireFit(messages.size(), claims);
      return messages.stream().map(Octets::number).toList();
    }

    @Override
    protected IdemixHolder.Signed receive(List<byte[]> messages, IssuerLine issuer) {
      List<BigInteger> attributes = attributes(messages);
      IdemixHolder.Pending pending =
          holder.commit(context, Octets.number(issuer.opening(byte[].class)));
      IssuerSignature reply = issuer.ask(pending.commitment(), IssuerSignature.class);
      return holder.accept(pending, context, attributes, reply);
    }

    @Override
    protected void checkSignature(IdemixHolder.Signed signed, List<byte[]> messages) {
      holder.check(signed, attributes(messages));
    }

    @Override
    protected Shown prove(
        IdemixHolder.Signed signed, List<byte[]> messages, List<Integer> shown, byte[] binding) {
      Set<Integer> indices = shown.stream().map(at -> 1 + at).collect(Collectors.toSet());
      DisclosureProof proof =
          holder.prove(signed, attributes(messages), indices, context, Octets.number(binding));
      return new Shown(
          shown,
          proof.aPrime(),
          proof.c(),
          proof.eHat(),
          proof.vHat(),
          List.copyOf(proof.hidden().values()));
    }

    @Override
    protected void verifyProof(Shown proof, List<byte[]> shown, byte[] binding) {
      SortedMap<Integer, BigInteger> disclosed = new TreeMap<>();
      ClaimPositions.place(proof.positions(), shown, claims)
          .forEach((position, message) -> disclosed.put(1 + position, Octets.number(message)));
      List<Integer> hiddenIndices = ClaimPositions.hidden(disclosed.keySet(), 1 + claims);
      SortedMap<Integer, BigInteger> hidden =
          ClaimPositions.place(hiddenIndices, proof.hidden(), 1 + claims);
      key.verify(
          new DisclosureProof(
              proof.aPrime(), proof.c(), proof.eHat(), proof.vHat(), hidden, disclosed),
          claims,
          context,
          Octets.number(binding));
    }
  }
}
