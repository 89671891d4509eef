package dev.mtt.processor.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.processor.JobRequest;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drives the page in headless Chromium, with a script appended that acts as a user would and notes what it sees. */
@Tag("external")
class PlanPageTest {
    @TempDir
    Path folder;

    private String see(String job, String script) throws Exception {
        String probe =
                "<script>const seen = []; const search = (text) => { byId('search').value = text; byId('search').dispatchEvent(new Event('input')); };"
                        + script
                        + "; document.body.textContent = '[[' + encodeURIComponent(seen.join('|')) + ']]';</script></body>";
        Path page = Files.writeString(
                folder.resolve("plan.html"),
                PlanReportTest.report(JobRequest.ofText(job)).html().replace("</body>", probe));
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("chromium", "chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                page.toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add(1, "--no-sandbox");
        }
        Process browser = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String dom = new String(browser.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(browser.waitFor()).isZero();
        assertThat(dom).contains("<body>[[");
        return URLDecoder.decode(
                dom.substring(dom.indexOf("<body>[[") + 8, dom.lastIndexOf("]]")), StandardCharsets.UTF_8);
    }

    @Test
    void markupInANameIsShownAsText() throws Exception {
        String job = """
                source { FakeSource { schema { table = "<script>", fields { "</script><img src=x onerror=alert(1)><!--" = int } } } }""";
        assertThat(
                        see(
                                job,
                                "seen.push(document.querySelector('h2').firstChild.data, document.querySelector('svg .name').textContent, document.images.length)"))
                .isEqualTo("<script>|</script><img src=x onerror=alert(1)><!--|0");
    }

    @Test
    void thousandsOfTablesAreFoldedPagedAndSearched() throws Exception {
        String tables = IntStream.range(0, 2_000)
                .mapToObj(i -> "{ schema { table = db.t" + i + ", fields { id = int, "
                        + (i < 400 ? "shared" : "own_" + i) + " = string } } }")
                .collect(Collectors.joining("\n"));
        String job = "source { FakeSource { tables_configs = [" + tables
                + "] } }\ntransform { Copy { table_match_regex = \"db.t.*7\", fields { twin = id } } }";
        assertThat(see(job, """
                seen.push(byId('count').textContent, byId('tables').rows.length);
                byId('more').click();
                byId('tables').rows[2].click();
                seen.push(byId('tables').rows.length, document.querySelector('h2').firstChild.data);
                search('OWN_1777');
                seen.push(byId('tables').textContent, document.querySelectorAll('svg path').length);
                search('db.t399');
                seen.push(byId('tables').rows[0].cells[0].textContent)"""))
                .isEqualTo(
                        "2000 tables in 1602 groups, 1 block|200|400|db.t1001|db.t1777regex, line 2001db.t1777|3|db.t399and 359 alike");
    }
}
