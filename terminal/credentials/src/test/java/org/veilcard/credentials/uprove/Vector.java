package org.veilcard.credentials.uprove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bouncycastle.util.BigIntegers;

/** One of Microsoft's files of test values. It remembers which fields a test has looked at. */
final class Vector {
  private static final Path FOLDER =
      Path.of(System.getProperty("veilcard.root"), "..", "shared", "vectors", "u-prove");

  private final Map<String, String> fields = new LinkedHashMap<>();
  private final Set<String> used = new HashSet<>();

  Vector(String name) {
    if (!"1".equals(System.getenv("VEILCARD_FULL"))) {
      assumeTrue(Files.isDirectory(FOLDER), "Microsoft's vectors are not in " + FOLDER);
    }
    try {
      for (String line : Files.readAllLines(FOLDER.resolve("testvectors_" + name + ".txt"))) {
        int equals = line.indexOf(" =");
        if (equals > 0) {
          fields.put(line.substring(0, equals), line.substring(equals + 2).strip());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean has(String field) {
    return fields.containsKey(field);
  }

  String text(String field) {
    assertThat(fields).containsKey(field);
    used.add(field);
    return fields.get(field);
  }

  byte[] bytes(String field) {
    return HexFormat.of().parseHex(text(field));
  }

  BigInteger number(String field) {
    return new BigInteger(text(field), 16);
  }

  List<Integer> indices(String field) {
    return Arrays.stream(text(field).split(",", -1))
        .filter(index -> !index.isEmpty())
        .map(Integer::valueOf)
        .toList();
  }

  PrimeOrderGroup group() {
    return text("GroupName").endsWith("1.2.1")
        ? PrimeOrderGroup.p256()
        : PrimeOrderGroup.subgroup2048();
  }

  Element element(String field) {
    if (has(field)) {
      return group().fromOctets(BigIntegers.asUnsignedByteArray(number(field)));
    }
    BigInteger xy = number(field + ".x").shiftLeft(256).or(number(field + ".y"));
    return group().fromCardBytes(BigIntegers.asUnsignedByteArray(64, xy));
  }

  Element expect(String field, Element actual) {
    assertThat(actual).as(field).isEqualTo(element(field));
    return actual;
  }

  BigInteger expect(String field, BigInteger actual) {
    assertThat(actual).as(field).isEqualTo(number(field));
    return actual;
  }

  byte[] expect(String field, byte[] digest) {
    expect(field, new BigInteger(1, digest));
    return digest;
  }

  List<String> unused() {
    return fields.keySet().stream().filter(field -> !used.contains(field)).toList();
  }
}
