import js from "@eslint/js";
import typescript from "typescript-eslint";

const globals = { process: "readonly", document: "readonly", URL: "readonly" };
export default [js.configs.recommended, ...typescript.configs.recommended, { languageOptions: { globals } }];
