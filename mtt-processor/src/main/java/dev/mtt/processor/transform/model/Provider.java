package dev.mtt.processor.transform.model;

import dev.mtt.processor.config.Option;
import dev.mtt.processor.config.Options;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Wording;
import java.util.EnumSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values of {@code model_provider}, with the addresses that each has by default. */
enum Provider {
    OPENAI("https://api.openai.com/v1"),
    DOUBAO("https://ark.cn-beijing.volces.com/api/v3"),
    DEEPSEEK("https://api.deepseek.com"),
    KIMIAI("https://api.moonshot.cn/v1"),
    ZHIPU("https://open.bigmodel.cn/api/paas/v4"),
    QIANFAN("https://aip.baidubce.com/rpc/2.0/ai_custom/v1/wenxinworkshop"),
    MICROSOFT(null),
    CUSTOM(null),
    AMAZON(null),
    LOCAL(null);

    private final @Nullable String baseUrl;

    Provider(@Nullable String baseUrl) {
        this.baseUrl = baseUrl;
    }

    Optional<String> defaultUrl(String path) {
        return Optional.ofNullable(baseUrl).map(base -> base + path);
    }

    /** The provider that a rule names, which must be one that its transform can call. */
    static Provider of(Options options, String plugin, EnumSet<Provider> supported) {
        Option option = options.require("model_provider");
        Provider provider = option.choice(Provider.class);
        if (!supported.contains(provider)) {
            throw new JobException(
                    "UnsupportedProvider",
                    option.node().position(),
                    plugin + " cannot call " + provider + (provider == AMAZON ? ", whose requests must be signed" : "")
                            + ". It can call "
                            + Wording.listed(supported.stream().map(Enum::name).toList())
                            + ". For a server or gateway with OpenAI's API, use OPENAI and set api_path.");
        }
        return provider;
    }
}
