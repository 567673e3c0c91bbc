import { createApp } from "vue";
import ImportForm from "./ImportForm.vue";

createApp(ImportForm).mount("#app");
