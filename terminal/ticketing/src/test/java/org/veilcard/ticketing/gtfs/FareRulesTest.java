package org.veilcard.ticketing.gtfs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.fares.TariffText;
import org.veilcard.ticketing.fares.TransferRule;

/**
 * What the GTFS reference says of empty fields, priorities and transfers. The stations are a in the
 * town, b in both town and coast, c on the coast, p at the port, and x in no area.
 */
class FareRulesTest {
  @TempDir Path folder;
  private GtfsImport feed;

  @BeforeEach
  void writeNetwork() throws IOException {
    write("agency.txt", "agency_name,agency_timezone;Bus,Europe/Berlin");
    write("stops.txt", "stop_id,zone_id;a,town;b,town;c,coast;p,port;x,");
    write("stop_areas.txt", "area_id,stop_id;town,a;town,b;coast,b;coast,c;port,p");
    write("fare_products.txt", "fare_product_id,amount,currency;low,2,EUR;high,9,EUR;zero,0,EUR");
  }

  private void write(String name, String lines) throws IOException {
    Files.writeString(folder.resolve(name), lines.replace(';', '\n'));
  }

  /** Imports the feed, and requires that its tariff passes the checks of an edited one. */
  private Tariff tariff() {
    feed = GtfsImport.read(folder);
    assertThat(TariffText.of(feed.tariff()).parse(folder)).isEqualTo(feed.tariff());
    return feed.tariff();
  }

  private static String stations(Tariff tariff, Area area) {
    return tariff.stations().stream().filter(area::covers).map(Station::id).collect(joining());
  }

  private static String validAt(Tariff tariff, String product) {
    return tariff.products().stream()
        .filter(each -> each.id().equals(product))
        .map(each -> stations(tariff, each.area()))
        .collect(joining());
  }

  private static List<String> forAll(Tariff tariff) {
    return tariff.products().stream().filter(Product::isForAll).map(Product::id).toList();
  }

  private static String transfers(Tariff tariff) {
    return tariff.transfers().stream()
        .map(
            t ->
                "%s>%s %d %d"
                    .formatted(
                        stations(tariff, t.ride()),
                        stations(tariff, t.to()),
                        t.count(),
                        t.minutes()))
        .collect(joining(";"));
  }

  private void faresV1(String attributes) throws IOException {
    Files.delete(folder.resolve("fare_products.txt"));
    write("fare_attributes.txt", attributes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "fare_product_id,from_area_id;low,;high,port | abcx | p",
        "fare_product_id,from_area_id;low,;high,town | cpx | ab",
        "fare_product_id,from_area_id;low,;low,port;high,port | abcpx | p",
        "fare_product_id,from_area_id,to_area_id;low,,;high,port,town | abcx | p",
        "fare_product_id,from_area_id,rule_priority;low,,;high,port, | abcpx | p",
        "fare_product_id,from_area_id,rule_priority;low,,;high,port,1 | abcx | p",
        "fare_product_id,from_area_id,rule_priority;low,,2;high,port,1 | abcpx | ''",
        "fare_product_id,from_area_id,rule_priority;low,town,9;high,coast,10 | a | bc",
        "fare_product_id,from_area_id,network_id,rule_priority;low,,,0;high,port,ferry,1 | abcx | p",
        "fare_product_id,from_area_id,network_id,rule_priority;low,port,bus,1;high,,,0 | p | abcpx",
        "fare_product_id,from_area_id,network_id,rule_priority;low,port,,1;high,,bus,0 | p | abcx",
      })
  void aLegRuleIsValidWhereTheReferenceSays(String rules, String low, String high)
      throws IOException {
    write("fare_leg_rules.txt", rules);
    Tariff tariff = tariff();
    assertThat(validAt(tariff, "low")).isEqualTo(low);
    assertThat(validAt(tariff, "high")).isEqualTo(high);
  }

  @Test
  void namesTheStationsWithoutAFareAndOpensNoneWithItsOwnPass() throws IOException {
    write("fare_products.txt", "fare_product_id,amount,currency;low,2,EUR");
    write("fare_leg_rules.txt", "fare_product_id,from_area_id;low,town;low,coast");
    assertThat(validAt(tariff(), "pilot-pass")).isEqualTo("abc");
    assertThat(feed.summary()).contains("No product is valid at these stations: p, x.");
  }

  @Test
  void aPlatformsOwnZoneOverridesItsStations() throws IOException {
    write(
        "stops.txt",
        "stop_id,location_type,parent_station,zone_id;s,1,,old;s1,,s,new;s2,0,s,new;t,1,,old;t1,,t,;e,2,t,far");
    faresV1("fare_id,price,currency_type;f,1,EUR");
    assertThat(tariff().stations())
        .map(Station::zones)
        .containsExactly(List.of("new"), List.of("old"));
  }

  @Test
  void idsAreText() throws IOException {
    write("stops.txt", "stop_id,zone_id;7,1;7.0,1.0;07,A;1e1,a");
    faresV1("fare_id,price,currency_type;1,1,EUR;1.0,5,EUR;2,7,EUR");
    write("fare_rules.txt", "fare_id,origin_id;1,1;1.0,1.0;2.0,a");
    Tariff tariff = tariff();
    assertThat(tariff.stations()).hasSize(4);
    assertThat(List.of("1", "1.0", "2"))
        .map(id -> validAt(tariff, id))
        .containsExactly("7", "7.0", "1e1");
    assertThat(feed.notes()).anyMatch(note -> note.endsWith("spelling: 2.0 for 2."));
  }

  @Test
  void aMisspeltReferenceIsMatchedOrNamed() throws IOException {
    write(
        "fare_leg_rules.txt", "leg_group_id,fare_product_id,from_area_id;bus,low,;ferry,high,Port");
    write("fare_transfer_rules.txt", "from_leg_group_id,fare_transfer_type;buss,0");
    assertThat(validAt(tariff(), "low")).isEqualTo("abcx");
    assertThat(feed.notes())
        .anyMatch(note -> note.endsWith("spelling: Port for port."))
        .anyMatch(note -> note.endsWith("check their spelling: buss."));
  }

  @Test
  void aCheaperFareIsForItsOwnCategoryUntilTheOperatorSaysOtherwise() throws IOException {
    faresV1(
        "fare_id,price,currency_type;b,1,EUR;a,3,EUR;c,3,EUR;near,2,EUR;Senior-port,1,EUR;free,0,EUR");
    write("fare_rules.txt", "fare_id,origin_id;near,town;Senior-port,port");
    Tariff tariff = tariff();
    assertThat(forAll(tariff)).containsExactly("a", "c", "near", "pilot-pass");
    assertThat(tariff.categories()).containsExactly("Senior-port", "b", "free");
    assertThat(tariff.product("pilot-pass").price()).hasToString("120.00 EUR");
    assertThat(feed.summary())
        .anyMatch(note -> note.matches("Not on sale to everyone.*: b, free\\."));
  }

  @Test
  void aFareThatIsCheapOnlyOnOneRouteDoesNotStandInForADearerOne() throws IOException {
    faresV1("fare_id,price,currency_type;shuttle,0,EUR;ferry,9,EUR");
    write("fare_rules.txt", "fare_id,route_id,origin_id;shuttle,s1,;ferry,,port");
    assertThat(forAll(tariff())).containsExactly("ferry", "pilot-pass");
  }

  @Test
  void noDefaultCategoryMediumOrMissingRuleOpensACheaperFare() throws IOException {
    write(
        "rider_categories.txt",
        "rider_category_id,rider_category_name,is_default_fare_category;a,Adult,1;s,Seniors,1;y,Young,");
    write(
        "fare_products.txt",
        "fare_product_id,rider_category_id,fare_media_id,amount,currency;one,a,app,2,EUR;one,a,paper,3,EUR;"
            + "one,y,,1,EUR;monthly,s,,9,EUR;weekly,,,5,EUR");
    write("fare_leg_rules.txt", "fare_product_id;one;monthly");
    Tariff tariff = tariff();
    assertThat(forAll(tariff)).containsExactly("one");
    assertThat(tariff.product("one").price()).hasToString("3.00 EUR");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "transfers,transfer_duration;f,2,EUR,1,5400 | abcpx>abcpx 1 90",
        "transfers,transfer_duration;f,2,EUR,,3600 | abcpx>abcpx " + TransferRule.UNLIMITED + " 60",
        "transfers,transfer_duration;f,2,EUR,0,3600 | ''",
        "transfer_duration;f,2,EUR,3600 | ''",
        "transfers,transfer_duration;f,2,EUR,2, | ''",
        "transfers,transfer_duration;f,2,EUR,2,3600;g,2,EUR,1,7200 | abcpx>abcpx 1 60",
        "transfers,transfer_duration;f,2,EUR,2,3600;cheap,1,EUR,0, | abcpx>abcpx 2 60",
      })
  void readsTheTransfersOfFaresV1(String fares, String rules) throws IOException {
    faresV1("fare_id,price,currency_type," + fares);
    assertThat(transfers(tariff())).isEqualTo(rules);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "bus,bus,2,3600,1,0, | ab>ab 2 60 | ''",
        "bus,bus,-1,3600,1,0,zero | ab>ab " + TransferRule.UNLIMITED + " 60 | more than 7",
        "ferry,bus,,1800,1,0, | p>ab 1 30 | ''",
        "ferry,bus,,1800,1,2,high | p>ab 1 30 | ''",
        "ferry,bus,,1800,1,0,;ferry,ferry,1,1800,1,0, | p>abp 1 30 | ''",
        ",bus,,600,1,0,;bus,ferry,,600,1,0,low | p>ab 1 10 | have a price",
        "ferry,,,600,1,0,;bus,ferry,,600,1,1, | p>ab 1 10 | have a price",
        "bus,bus,1,,,0, | '' | without a time limit",
        "bus,bus,1,3600,2,0, | ab>ab 1 60 | an arrival",
        "bus,bus,1,172800,1,0, | ab>ab 1 1440 | beyond 24 hours",
        "bus,bus,1,600,1,0,;bus,ferry,,900,1,0, | ab>ab 1 10 | different transfer rules",
      })
  void readsTheTransfersOfFaresV2(String rows, String rules, String unhonoured) throws IOException {
    write(
        "fare_products.txt",
        "fare_product_id,amount,currency;low,2,EUR;high,9,EUR"
            + (rows.contains("zero") ? ";zero,0,EUR" : ""));
    write(
        "fare_leg_rules.txt",
        "leg_group_id,fare_product_id,from_area_id;bus,low,town;ferry,high,port");
    write(
        "fare_transfer_rules.txt",
        "from_leg_group_id,to_leg_group_id,transfer_count,duration_limit,duration_limit_type,fare_transfer_type,fare_product_id;"
            + rows);
    assertThat(transfers(tariff())).isEqualTo(rules);
    assertThat(feed.notes())
        .filteredOn(note -> note.startsWith("Not honoured"))
        .hasSize(unhonoured.isEmpty() ? 0 : 1)
        .allMatch(note -> note.contains(unhonoured));
  }
}
