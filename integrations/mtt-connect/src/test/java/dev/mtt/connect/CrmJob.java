package dev.mtt.connect;

import dev.mtt.annotations.TransformJob;

@TransformJob(value = "crm/job.conf", schemas = "crm/tables.sql")
final class CrmJob {}
