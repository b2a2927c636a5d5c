import { useErrorBoundary } from "preact/hooks";
import { signedOut } from "../api/http";
import { Home } from "../home/Home";
import { messageOf } from "../lib/async";
import { useRoute } from "../lib/router";
import { useStore } from "../lib/store";
import { Failure, Pending } from "../ui/Status";
import { DatasetPage } from "../workspace/DatasetPage";
import { JobPage } from "../workspace/JobPage";
import { SignIn } from "./SignIn";
import { Uploads } from "./Uploads";
import "./app.css";

function Page() {
  const { pathname } = useRoute();
  const [, section, id] = pathname.split("/");
  if (pathname === "/") return <Home />;
  if (section === "datasets" && id) return <DatasetPage key={id} id={id} />;
  if (section === "jobs" && id) return <JobPage key={id} id={id} />;
  return <Failure title="There is no such page" />;
}

export function App() {
  const [crash] = useErrorBoundary(console.error);
  if (useStore(signedOut)) return <SignIn />;
  if (crash) {
    return (
      <Pending title="The page ran into a fault" error={messageOf(crash)} reload={() => location.reload()} />
    );
  }
  return (
    <>
      <Page />
      <Uploads />
    </>
  );
}
