package dev.mtt.processor.transform.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mtt.processor.Jobs;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ModelOptionsTest {
    private static final String LLM = "LLM { model_provider = OPENAI, model = m, prompt = p, api_key = \"${KEY}\"\n";
    private static final String EMBEDDING =
            "Embedding { model_provider = OPENAI, model = m, api_key = \"${KEY}\", vectorization_fields { v = name }\n";
    private static final String CUSTOM = "model_provider = CUSTOM, api_path = \"${URL}\", custom_config {"
            + " custom_request_body { q = \"${input}\" }, custom_response_parse = \"$.a\"\n";

    private static Object[] llm(String options, String error) {
        return new Object[] {LLM + options + " }", error};
    }

    private static Object[] embedding(String options, String error) {
        return new Object[] {EMBEDDING + options + " }", error};
    }

    static Stream<Object[]> mistakes() {
        return Stream.of(
                llm(
                        "model_provider = QIANFAN",
                        "4:18: [UnsupportedProvider] LLM cannot call QIANFAN. It can call OPENAI,"),
                embedding(
                        "model_provider = AMAZON, aws_region = x",
                        "4:18: [UnsupportedProvider] Embedding cannot call AMAZON, whose requests must be signed."),
                llm("model_provider = MICROSOFT", "3:1: [MissingOption] LLM needs the option api_path."),
                embedding("model_provider = QIANFAN", "3:1: [MissingOption] Embedding needs the option secret_key."),
                llm("api_path = \"localhost/v1\"", "4:12: [BadOption] api_path must be a full http or https URL"),
                llm(
                        "api_path = \"https://me:pw@${HOST}/v1\"",
                        "4:12: [BadOption] api_path must be a full http or https URL, without a user name"),
                llm(
                        "api_path = \"https://example.com/v1?key=abc\"",
                        "4:1: [LiteralSecret] api_path has a key in its query"),
                llm("api_key = abc", "4:1: [LiteralSecret] api_key is a secret"),
                llm(
                        "output_column_name = name",
                        "4:22: [DuplicateColumn] LLM gives table db.t two columns named \"name\"."),
                llm(
                        "inference_columns = [nme]",
                        "4:22: [UnknownColumn] Table db.t has no column \"nme\". Did you mean \"name\"?"),
                llm("model_retry_max_attempts = 0", "4:28: [BadOption] model_retry_max_attempts must be at least 1"),
                llm("custom_config {}", "4:1: [ConflictingOptions] custom_config has no effect on OPENAI."),
                llm(
                        CUSTOM + "custom_request_headers { X-Api-Key = abc } }",
                        "5:26: [LiteralSecret] X-Api-Key is a secret"),
                llm(
                        CUSTOM + "custom_request_headers { Host = a } }",
                        "5:26: [BadOption] The header \"Host\" cannot be sent"),
                llm(CUSTOM + "custom_request_body { api_key = abc } }", "5:23: [LiteralSecret] api_key is a secret"),
                llm(
                        CUSTOM + "custom_request_body { q = \"${inptu}\" } }",
                        "[UnresolvedVariable] The variable ${inptu} in q has no value."),
                llm(
                        CUSTOM + "custom_request_body { q = x } }",
                        "[BadOption] custom_request_body must have \"${input}\" somewhere"),
                llm(
                        CUSTOM + "custom_response_parse = \"$.a[x]\" }",
                        "5:25: [BadJsonPath] \"$.a[x]\" is not a valid JSON path"),
                embedding(
                        CUSTOM + "custom_request_body { p = \"${prompt}\" } }",
                        "[BadOption] custom_request_body has ${prompt}, for which"),
                embedding(
                        "vectorization_fields { w { field = name, modality = png } }",
                        "4:24: [UnsupportedInput] w asks for multimodal input, but Embedding takes only text."),
                embedding(
                        "vectorization_fields { w = photo }",
                        "4:28: [UnsupportedInput] Column \"photo\" of table db.t has type bytes, but"),
                embedding(
                        "model_provider = ZHIPU, single_vectorized_input_number = 65",
                        "4:58: [BadOption] single_vectorized_input_number must be at most 64"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeFailsTheBuild(String transform, String error) {
        assertThat(Jobs.errors(Jobs.job("name = string, photo = bytes", transform)))
                .singleElement()
                .asString()
                .contains(error);
    }

    @Test
    void aTextFieldMayBeSpelledOut() {
        assertThat(Jobs.errors(Jobs.job(
                        "name = string", EMBEDDING + "vectorization_fields { w { field = name, modality = text } } }")))
                .isEmpty();
    }
}
