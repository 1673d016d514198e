package io.sealift.testkit;

import java.net.URI;
import java.util.Map;

/** A bucket on an S3 server, and the static credentials that open it. */
public record Bucket(URI endpoint, String name, String region, String accessKey, String secretKey) {
  /** The variables that give a service this bucket as its store, and keep the AWS SDK on it. */
  public Map<String, String> environment() {
    return Map.of(
        "SEALIFT_STORE_S3_BUCKET", name,
        "SEALIFT_STORE_S3_ENDPOINT", endpoint.toString(),
        "SEALIFT_STORE_S3_REGION", region,
        "SEALIFT_STORE_S3_PATH_STYLE", "true",
        "AWS_ACCESS_KEY_ID", accessKey,
        "AWS_SECRET_ACCESS_KEY", secretKey,
        "AWS_EC2_METADATA_DISABLED", "true");
  }

  @Override
  public String toString() {
    return name + " at " + endpoint;
  }
}
