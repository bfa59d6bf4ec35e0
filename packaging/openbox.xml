<?xml version="1.0" encoding="UTF-8"?>
<!-- Openbox for the kiosk: no shortcuts or menus, so that visitors can open nothing. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard/>
  <mouse>
    <context name="Client">
      <mousebind button="Left" action="Press"><action name="Focus"/></mousebind>
    </context>
  </mouse>
</openbox_config>
