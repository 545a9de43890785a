import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/**
 * Refuses the topic settings that MSK Serverless and Confluent Cloud document as fixed or capped.
 * A topic whose name starts with "fixed" may have no settings at all.
 */
public class HostedPolicy implements CreateTopicPolicy {
    private static final Set<String> EDITABLE =
        Set.of("cleanup.policy", "max.message.bytes", "retention.bytes", "retention.ms");

    public void validate(RequestMetadata request) {
        if (request.topic().startsWith("__")) {
            return;
        }
        Map<String, String> configs = request.configs();
        Set<String> editable = request.topic().startsWith("fixed") ? Set.of() : EDITABLE;
        long largest = Long.parseLong(configs.getOrDefault("max.message.bytes", "0"));
        if (!editable.containsAll(configs.keySet()) || largest > 8 * 1024 * 1024) {
            throw new PolicyViolationException("A setting is not allowed");
        }
    }

    public void configure(Map<String, ?> configs) {}

    public void close() {}
}
