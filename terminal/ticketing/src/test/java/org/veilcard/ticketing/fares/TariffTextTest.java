package org.veilcard.ticketing.fares;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TariffTextTest {
  private static final String STATIONS = "station,name,zones\na,A,1\nb,B,Zone É|2\n";
  private static final String PRODUCTS =
      "product,name,ticket,zones,category,price,currency\nok,OK,Monthly Pass,1 | 2,youth,9,eur\n";
  private static final String TRANSFERS =
      "zones,to_zones,transfers,minutes\nall,all,Unlimited,60\n";

  private static Tariff parse(String stations, String products, String transfers) {
    return new TariffText(STATIONS + stations, PRODUCTS + products, TRANSFERS + transfers)
        .parse(Path.of("dir"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "x,X,fortnight pass,all,,1,EUR # should be 1 to 40 rides",
        "x,X,41 rides,all,,1,EUR # should be 1 to 40 rides",
        "x,X,1 ride,7,,1,EUR # no station lies in zone \"7\"",
        "x,X,1 ride,zone e,,1,EUR # has \"Zone É\" on line 3",
        "x,X,1 ride,|,,1,EUR # names no zone",
        "x,X,1 ride,all,Youth,1,EUR # differs only in spelling",
        "x,X,1 ride,all,,0.005,EUR # more decimals than EUR",
        "x,X,1 ride,all,,10.000,IDR # a thousand or a fraction",
        "x,X,1 ride,all,,3£10,GBP # is not an amount",
        "x,X,1 ride,all,,-1,EUR # negative",
        "x,X,1 ride,all,,1,EURO # currency code",
        "ok,X,1 ride,all,,1,EUR # listed twice"
      })
  void refusesAProductThatIsWrong(String line, String cause) {
    assertThatThrownBy(() -> parse("", line, ""))
        .hasMessageContainingAll("products.csv, line 3", cause);
  }

  @ParameterizedTest
  @CsvSource({"01", "2.0", "zone é", "ZONE-E", "ZoneÉ", "１"})
  void refusesAZoneThatDiffersOnlyInSpelling(String zone) {
    assertThatThrownBy(() -> parse("c,C," + zone, "", ""))
        .hasMessageContainingAll("stations.csv, line 4", "differs only in spelling");
  }

  @Test
  void tellsZonesApartThatAreDifferent() {
    assertThat(parse("c,C,1-2|12|1.2|10|0", "", "").station("c").zones()).hasSize(5);
  }

  @Test
  void givesAllErrorsAtOnce() {
    BadTariffException bad =
        catchThrowableOfType(
            BadTariffException.class,
            () ->
                parse(
                    "a,A,1",
                    "x,X,1 ride,all,,free,EUR",
                    "all,1,1,5\n1,1,0,5\n2,9,1,5\n1|2,1,1,9999"));
    assertThat(bad.errors())
        .map(error -> error.replaceFirst("dir.(\\w+).csv, line (\\d).*", "$1 $2"))
        .containsExactly(
            "stations 4", "products 3", "transfers 3", "transfers 4", "transfers 5", "transfers 6");
  }

  @Test
  void warnsOfWhatIsAllowedButSeldomMeant() {
    Tariff tariff =
        parse(
            "c,Cove,3",
            "full,,1 ride,1,,3,EUR\nhalf,,1 ride,1,,1.5,EUR\nwide,,1 ride,1|2,,2,EUR",
            "");
    assertThat(new TariffWarnings(tariff).all())
        .map(warning -> warning.replaceFirst("^(\\w+ \\w+ \\w+).*:", "$1:"))
        .containsExactly(
            "No product is: c (Cove).",
            "No product names: Zone É, 3.",
            "Anyone may buy: half.",
            "Anyone may buy: wide.",
            "Transfers are given: all.");
  }
}
