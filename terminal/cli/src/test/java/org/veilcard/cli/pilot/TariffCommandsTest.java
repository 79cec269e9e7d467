package org.veilcard.cli.pilot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.cli.Shell;

/** The commands that read the files which an operator edits. */
class TariffCommandsTest {
  private static final String FEED =
      Path.of(System.getProperty("veilcard.root"), "terminal/ticketing/sample-feed").toString();

  @TempDir Path folder;

  @Test
  void aSlipStopsNoCommandAndAnEncodingAppliesToTheListAlone() throws IOException {
    Shell shell = new Shell(folder);
    String pilot = folder.resolve("pilot").toString();
    shell.ok("pilot init --demo-keys", pilot, "--gtfs", FEED);
    Path stations = Path.of(pilot, "stations.csv");
    String good = Files.readString(stations);

    Files.writeString(stations, good.replace("Market,city", "Market,City"));
    shell.run("pilot check", pilot).failed(2, "stations.csv, line 3");
    assertThat(shell.ok("pilot gates list", pilot).err()).contains("not in force");
    shell.ok("pilot check --revert", pilot);
    assertThat(Files.readString(stations)).isEqualTo(good);

    Files.writeString(stations, good.replace("Market,city", "Market,bazaar"));
    shell.run("pilot check", pilot).failed(1, "--accept");
    assertThat(shell.ok("pilot check --accept", pilot).out()).contains("version 2");

    Files.writeString(
        Path.of(pilot, "products.csv"),
        "product,name,ticket,zones,category,price,currency\nпоездка,,1 ride,city,,2,EUR\n");
    Path riders = folder.resolve("riders.csv");
    Files.writeString(riders, "rider,name,product\n1,Зоя,поездка\n", Charset.forName("KOI8-R"));
    shell.run("pilot enrol --check", pilot, riders.toString()).failed(2, "--encoding");
    assertThat(shell.ok("pilot enrol --check --encoding koi8-r", pilot, riders.toString()).out())
        .contains("1, Зоя, 1 x поездка");
    assertThat(shell.ok("pilot check", pilot).out())
        .contains("No product is valid at these stations: market (Market), harbour");
  }
}
