package org.veilcard.cli.common;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** For every command that reads text files which people write. */
public final class EncodingOption {
  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      converter = ByName.class,
      description = "Of text files without a byte order mark, such as windows-1252 (UTF-8).")
  private Charset charset = StandardCharsets.UTF_8;

  public Charset charset() {
    return charset;
  }

  static final class ByName implements ITypeConverter<Charset> {
    @Override
    public Charset convert(String name) {
      try {
        return Charset.forName(name);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(
            "'" + name + "' is no encoding such as windows-1252, windows-1251 or UTF-16LE");
      }
    }
  }
}
