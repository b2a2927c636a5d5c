import "@fontsource-variable/inter/wght.css";
import "./styles/base.css";
import "./styles/controls.css";
import { render } from "preact";
import { App } from "./app/App";

render(<App />, document.getElementById("app") as HTMLElement);
