// The look of the card. Every colour comes from the user's theme.

export const styles = `
  :host { display: block; }
  * { box-sizing: border-box; }
  h2, h3, p, ul, dl, dd, pre { margin: 0; padding: 0; }
  ul { list-style: none; }
  small, .hint, .empty, dt, th { color: var(--secondary-text-color); }
  small, .hint { font-size: var(--ha-font-size-s, 12px); }
  b, h3, th { font-weight: var(--ha-font-weight-medium, 500); }
  a { color: var(--ha-color-on-primary-normal, var(--primary-color)); }
  ha-icon { display: flex; flex: none; color: var(--tone, inherit); }
  :focus-visible { outline: 2px solid var(--primary-color); outline-offset: -2px; }
  a:focus-visible, .loud:focus-visible { outline-offset: 2px; }

  .success { --tone: var(--success-color); }
  .info { --tone: var(--info-color); }
  .warning { --tone: var(--warning-color); }
  .error { --tone: var(--error-color); }
  .neutral { --tone: var(--secondary-text-color); }

  ha-card { padding-top: 16px; }
  h2 {
    font-size: var(--ha-card-header-font-size, var(--ha-font-size-2xl, 24px));
    font-weight: var(--ha-font-weight-normal, 400);
    line-height: 1.3;
  }
  ha-card > h2 { padding: 0 16px 12px; color: var(--ha-card-header-color, inherit); }
  h3 { padding: 4px 8px; font-size: var(--ha-font-size-l, 16px); }
  section { padding: 8px; }
  section + section { border-top: 1px solid var(--divider-color); }
  section > .hint, [role="status"] > .hint { padding: 4px 8px; }
  .empty { display: flex; gap: 8px; align-items: center; justify-content: center; padding: 20px 8px; }

  button, select { min-height: 36px; border: 0; font: inherit; cursor: pointer; }
  button {
    padding: 0 12px;
    border-radius: 18px;
    background: none;
    color: var(--ha-color-on-primary-normal, var(--primary-color));
    font-weight: var(--ha-font-weight-medium, 500);
  }
  button.filled { background: var(--ha-color-fill-primary-normal-resting); }
  button.danger { color: var(--ha-color-on-danger-normal, var(--error-color)); }
  button.loud {
    background: var(--ha-color-fill-primary-loud-resting, var(--primary-color));
    color: var(--ha-color-on-primary-loud, white);
  }
  button.loud.danger { background: var(--ha-color-fill-danger-loud-resting, var(--error-color)); }
  button.round { flex: none; padding: 6px; color: var(--secondary-text-color); }
  button[aria-disabled="true"] { opacity: 0.4; cursor: default; }
  @media (hover: hover) {
    button[aria-disabled="false"]:hover {
      box-shadow: inset 0 0 0 100vmax color-mix(in srgb, currentColor 7%, transparent);
    }
  }
  select {
    flex: 1;
    min-width: 0;
    padding: 0 8px;
    border: 1px solid var(--divider-color);
    border-radius: 8px;
    background: var(--card-background-color);
    color: inherit;
    text-overflow: ellipsis;
  }
  .controls { display: flex; gap: 8px; padding: 4px 8px 8px; }
  .buttons { display: flex; flex-wrap: wrap; gap: 4px; }
  .buttons.all { justify-content: flex-end; gap: 0; }
  .buttons.all button { padding: 0 8px; }
  .newer { width: 100%; }
  .pager { display: flex; align-items: center; }
  .pager small { flex: 1; padding: 0 8px; }

  .counts { display: flex; padding: 0 8px; border-bottom: 1px solid var(--divider-color); }
  .count {
    flex: 1;
    padding: 4px 4px 8px;
    border-bottom: 2px solid transparent;
    border-radius: 8px 8px 0 0;
    color: var(--secondary-text-color);
    font-weight: inherit;
    text-align: center;
  }
  .count b { display: block; color: var(--primary-text-color); font-size: var(--ha-font-size-xl, 20px); }
  .count b.alarming { color: var(--error-color); }
  .count[aria-selected="true"] { border-color: var(--primary-color); color: var(--primary-text-color); }

  li, .row, button.row { border-radius: 8px; }
  li.open { background: color-mix(in srgb, var(--primary-text-color) 4%, transparent); }
  .row {
    display: flex;
    gap: 8px;
    align-items: center;
    width: 100%;
    min-height: 48px;
    padding: 4px 8px;
    color: inherit;
    font-weight: inherit;
    text-align: start;
  }
  button.row > ha-icon { color: var(--secondary-text-color); }
  .breaker { gap: 0; padding-inline-end: 2px; }
  .breaker > ha-icon {
    margin-inline-end: 12px;
    padding: 6px;
    border-radius: 50%;
    background: color-mix(in srgb, var(--tone) 16%, transparent);
  }
  .lines { display: grid; flex: 1; min-width: 0; line-height: 1.4; overflow-wrap: anywhere; }
  button .lines > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .badge {
    flex: none;
    padding: 2px 8px;
    border-radius: 12px;
    background: color-mix(in srgb, var(--tone) 20%, transparent);
    font-size: var(--ha-font-size-s, 12px);
  }

  .body { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; padding: 4px 8px 8px; }
  .body > p, dd, td { overflow-wrap: anywhere; }
  dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 12px; }
  pre {
    max-height: 180px;
    padding: 8px;
    overflow: auto;
    border: 1px solid var(--divider-color);
    border-radius: 8px;
    background: var(--card-background-color);
    font: var(--ha-font-size-s, 12px) / 1.4 var(--ha-font-family-code, monospace);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .links { display: flex; flex-wrap: wrap; gap: 16px; }
  table { width: 100%; table-layout: fixed; border-collapse: collapse; font-size: var(--ha-font-size-s, 12px); }
  thead td { width: 27%; }
  th, td { padding: 4px; text-align: start; vertical-align: top; }
  tbody tr { border-top: 1px solid var(--divider-color); }
  tr.differs { background: color-mix(in srgb, var(--warning-color) 12%, transparent); }

  .alert {
    display: flex;
    gap: 8px;
    align-items: flex-start;
    padding: 8px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--tone) 14%, var(--card-background-color));
  }
  .alert > div { display: grid; flex: 1; gap: 4px; justify-items: start; overflow-wrap: anywhere; }
  .alert > .round { --tone: currentColor; margin: -6px; }
  .problem { margin: 0 16px 16px; }
  /* The card can be taller than the window, and the button far from its end. */
  .notices { position: sticky; bottom: 0; display: flow-root; }
  .notice { margin: 0 8px 8px; box-shadow: 0 2px 8px rgb(0 0 0 / 25%); }

  dialog {
    width: min(420px, 100vw - 32px);
    padding: 24px;
    border: 0;
    border-radius: var(--ha-dialog-border-radius, 24px);
    background: var(--ha-dialog-surface-background, var(--card-background-color));
    color: var(--primary-text-color);
  }
  dialog::backdrop { background: rgb(0 0 0 / 45%); }
  dialog h2 { font-size: var(--ha-font-size-xl, 20px); }
  #explanation { display: grid; gap: 12px; margin: 16px 0 24px; }
  dialog .buttons { justify-content: flex-end; gap: 8px; }
  dialog button { min-height: 40px; padding: 0 16px; border-radius: 20px; }
`;
