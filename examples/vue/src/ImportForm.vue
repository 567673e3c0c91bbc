<script setup lang="ts">
// biome-ignore-all lint/correctness/noUnusedVariables: the template uses them
import "csv-preflight/element/vue";
import type { Schema } from "csv-preflight";
import type { PreflightDetail } from "csv-preflight/element";
import { ref } from "vue";

const schema: Schema = {
  fields: [
    { name: "email", format: "email", constraints: { required: true, unique: true } },
    { name: "seats", type: "integer", constraints: { minimum: 1 } },
  ],
};
const rows = ref(0);

function checked({ detail }: CustomEvent<PreflightDetail>) {
  rows.value = detail.file && detail.report ? detail.report.counts.accepted : 0;
}
</script>

<template>
  <form method="post" action="/import" enctype="multipart/form-data">
    <label for="members">Members</label>
    <csv-preflight
      id="members"
      name="members"
      required
      invalid-rows="skip"
      :schema="schema"
      :options="{ format: 'ndjson' }"
      @pick="rows = 0"
      @preflight="checked"
    />
    <button type="submit">Import {{ rows }} members</button>
  </form>
</template>
