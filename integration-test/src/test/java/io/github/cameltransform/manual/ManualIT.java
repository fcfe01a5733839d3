package io.github.cameltransform.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The README, the pages under docs and the examples' own. */
class ManualIT {
    @TestFactory
    List<DynamicTest> everySnippetHolds(@TempDir Path folder) throws Exception {
        List<DynamicTest> tests = new ArrayList<>();
        for (Page page : Page.all()) {
            PageReader reader = new PageReader(page, folder.resolve(page.toString()));
            for (Snippet snippet : page.snippets()) {
                tests.add(dynamicTest(snippet.toString(), () -> {
                    try {
                        reader.check(snippet);
                    } catch (Exception | AssertionError wrong) {
                        throw new AssertionError(snippet + ": " + wrong, wrong);
                    }
                }));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    static List<Page> pages() throws IOException {
        return Page.all();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void commandsAndArtifactsInTheTextExist(Page page) throws Exception {
        for (String code : page.inlineCode()) {
            Usage.check(code);
            Build.checkCoordinates(code);
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyRelativeLinkResolves(Page page) {
        assertThat(page.brokenLinks()).as("broken links in %s", page).isEmpty();
    }
}
