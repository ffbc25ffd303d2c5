// Reloads the page if versions.js says that a newer one has been uploaded.
// A cache may hand out this page long after a rebuild. No cache knows the address asked for here.
if (location.protocol !== "file:") {
  const root = document.documentElement, script = document.createElement("script");
  const reveal = () => root.classList.remove("checking");
  window.costbowlVersions = (versions) => {
    const current = versions[root.dataset.page] ?? "gone", address = new URL(location);
    if (current === root.dataset.version) return reveal();
    if (address.searchParams.get("v") !== current) {
      address.searchParams.set("v", current);
      return location.replace(address);
    }
    // Half-way through an upload, the old page may have been cached at the new address.
    if (performance.getEntriesByType("navigation")[0]?.type === "navigate") return location.reload();
    reveal();
  };
  root.classList.add("checking");
  setTimeout(reveal, 3000);
  script.onerror = reveal;
  script.src = `versions.js?t=${Date.now()}`;
  document.head.append(script);
}
