@param String title
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="htmx-config" content='{"allowEval": false, "allowScriptTags": false, "includeIndicatorStyles": false, "historyEnabled": false, "attributesToSettle": [], "timeout": 15000}'>
<title>${title} · Waybill</title>
<link rel="icon" href="/waybill/assets/icon.svg">
<link rel="stylesheet" href="/waybill/assets/base.css">
<link rel="stylesheet" href="/waybill/assets/parts.css">
<link rel="stylesheet" href="/waybill/assets/workflow.css">
<script src="/waybill/assets/theme.js"></script>
