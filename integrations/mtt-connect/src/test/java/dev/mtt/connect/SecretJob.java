package dev.mtt.connect;

import dev.mtt.annotations.TransformJob;

@TransformJob("secret.conf")
final class SecretJob {}
