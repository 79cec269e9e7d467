package org.veilcard.cli.common;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.simulator.Profile;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The option that chooses which build of the card's code a simulated card runs. */
public final class ProfileOption {
  @Option(
      names = "--profile",
      paramLabel = "NAME",
      converter = Labels.class,
      completionCandidates = Labels.class,
      description = "The card's code: ${COMPLETION-CANDIDATES}. Default: full.")
  private @Nullable Profile profile;

  /** The profile that was named, if one was. */
  public Optional<Profile> given() {
    return Optional.ofNullable(profile);
  }

  /** The profile that was named, or else the default. */
  public Profile profile() {
    return given().orElse(Profile.FULL);
  }

  static final class Labels implements ITypeConverter<Profile>, Iterable<String> {
    @Override
    public Profile convert(String label) {
      try {
        return Profile.labelled(label);
      } catch (IllegalArgumentException unknown) {
        throw new TypeConversionException(unknown.getMessage());
      }
    }

    @Override
    public Iterator<String> iterator() {
      return Arrays.stream(Profile.values()).map(Profile::label).iterator();
    }
  }
}
