export type ProductKind =
  | 'browser'
  | 'document_reader'
  | 'mobile'
  | 'operating_system'
  | 'appliance'
  | 'device'
  | 'hypervisor'
  | 'library'
  | 'server'
  | 'unknown';

export type Platform = 'windows' | 'linux' | 'macos';

function anyOf(words: string): RegExp {
  const options = words.trim().split(/\s*,\s*/);
  return new RegExp(`\\b(?:${options.join('|')})\\b`, 'i');
}

/** The first that matches wins, so a product's own name comes before its vendor's usual trade. */
export const PRODUCT_KINDS: [ProductKind, RegExp][] = [
  [
    'browser',
    anyOf(`chrome, chromium, firefox, safari, webkit, internet explorer, microsoft edge, mshtml,
      scripting engine, flash player, silverlight, java se, jre, java runtime, browser`),
  ],
  [
    'document_reader',
    anyOf(`acrobat, adobe reader, foxit, microsoft office, microsoft word, wordpad, excel, powerpoint,
      publisher, outlook, thunderbird, winrar, 7-zip, wps office, libreoffice, smartscreen, msdt,
      mark of the web`),
  ],
  [
    'server',
    anyOf(`exchange, sharepoint, iis, sql server, http\\.sys, http protocol stack, vcenter, forticlient,
      endpoint manager, identity services engine, mobileiron, management center, fortimanager`),
  ],
  ['hypervisor', anyOf('esxi, vmware workstation, vmware fusion, virtualbox, xen, qemu')],
  [
    'device',
    anyOf(`routers?, cameras?, nas, dvr, nvr, plc, modems?, cpe, phones, printers?, firmware, d-link,
      netgear, tp-link, tenda, totolink, qnap, draytek, realtek, hikvision, dahua, mikrotik`),
  ],
  [
    'appliance',
    anyOf(`firewalls?, vpn, pan-os, fortios, fortiproxy, fortiweb, fortinet, netscaler, adc, big-ip,
      connect secure, sonicos, sonicwall, junos, ios xe, ios xr, cisco ios, nx-os, asa, ftd, firebox,
      appliances?, gateways?, loadmaster, sd-wan, zyxel, switch(?:es)?, check point`),
  ],
  ['mobile', anyOf('android, ios, ipados, pixel, mobile devices, chipsets?, mali, apple multiple')],
  [
    'operating_system',
    anyOf(`windows, win32k, kernel, macos, os x, solaris, freebsd, sudo, polkit, glibc, netlogon,
      active directory, smbv\\d, remote desktop, defender`),
  ],
  [
    'library',
    anyOf(`log4j2?, struts, spring, openssl, xstream, jquery, librar(?:y|ies), framework, sdk, libwebp,
      imagemagick, exiftool, freetype, telerik ui, laravel, thinkphp, rails, react, package`),
  ],
  [
    'server',
    anyOf(`servers?, wordpress, plugin, drupal, joomla!?, cms, confluence, jira, jenkins, gitlab, teamcity,
      coldfusion, tomcat, weblogic, zimbra, roundcube, webmail, manageengine, netweaver, portal, php,
      apache, transfer, mft, crm, erp, commerce, api, web, management, manager`),
  ],
];

export const PLATFORMS: [Platform, RegExp][] = [
  ['windows', anyOf('windows, win32k, microsoft, iis, \\.net, moveit, winrar')],
  ['macos', anyOf('macos, os x, safari, apple')],
  ['linux', anyOf('linux, sudo, polkit, glibc, bash, red hat, zimbra, exim')],
];
